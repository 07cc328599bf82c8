import { onDemand } from '../../model/onDemand';
import { echo, usageError } from '../errors';

const yaml = onDemand(() => import('js-yaml').then(({ load }) => ({ load })));

const PRINTABLE_ASCII = /^[ -~]*$/;
/** Too few to reach the YAML reader's limit on nesting. */
const MOST_BRACKETS = 40;

/** JSON as a step stores it. The YAML reader would give the same, so a link's patches go without that library. */
function parseStored(text: string): unknown {
  if (!PRINTABLE_ASCII.test(text) || text.split(/[[{]/).length > MOST_BRACKETS) return undefined;
  try {
    const value: unknown = JSON.parse(text);
    return JSON.stringify(value) === text ? value : undefined;
  } catch {
    return undefined;
  }
}

export function parseJsonOrYaml(text: string): unknown {
  const stored = parseStored(text);
  if (stored !== undefined) return stored;
  const { load } = yaml();
  try {
    return load(text, { maxAliases: 0 });
  } catch (error) {
    return usageError(echo`unable to parse ${`"${text}": ${(error as Error).message.split('\n')[0]}`}`);
  }
}
