/** Letters and digits, and whatever else is not ASCII: no script or symbol passes for punctuation. */
export const WORD = /[A-Za-z0-9\P{ASCII}]+/gu;

export const wordsIn = (text: string): string[] => text.match(WORD) ?? [];
