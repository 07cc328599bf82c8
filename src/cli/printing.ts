import { cameAlreadyPlaced } from '../analysis/dumps';
import type { Scenario } from '../scenario/format';
import type { Options } from './inputs';

export const indented = (text: string): string => text.trimEnd().replace(/^(?=.)/gm, '  ');

/** Input is quoted in these reports, and a terminal would obey its escape codes. */
export const joinSections = (sections: string[]): string => sections.join('\n\n').replace(/[^\P{Cc}\n]/gu, '\ufffd');

export const noticeSection = (notices: string[]): string[] =>
  notices.length ? [notices.map((notice) => `Note: ${notice}`).join('\n')] : [];

export function print({ output }: Options, json: object, sections: () => string[]): void {
  console.log(output === 'json' ? JSON.stringify(json) : joinSections(sections()));
}

/** Without this, a dump would seem to say that the seed, profile or release makes no difference. */
export function unmovedNotice(scenario: Scenario): string[] {
  return scenario.mode !== 'what-if' && cameAlreadyPlaced(scenario)
    ? ['Pods that came with a node stay there in every run. Add --what-if to place them afresh.']
    : [];
}
