import { findMessages, type FoundMessage } from '../../messages/find';
import { KINDS } from '../../model/kinds';
import type { Pod } from '../../model/kinds/pod';
import { getOrCreate } from '../../model/maps';
import { UNKNOWN_CONTAINER, withUnknown } from '../../model/pasted';
import { Entry } from '../entry';
import { InputError } from '../problem';
import { parseText } from '../syntax/documents';
import type { Warnings } from '../warnings';
import { readNode } from './describedNode';
import { latestOf, readPod, unscheduled } from './describedPod';
import { descriptionAt, nameOfHeadless, opensDescription, opensSection, type Description } from './description';
import { COMMAND, linesOf, type Line } from './lines';
import { readTable } from './rows';
import { lostSpace, opensRow, tableAt } from './tables';
import { isName, type Source } from './values';

/** Beside manifests, only what is not indented can be kubectl's output. The rest may be a value in one of them. */
const MANIFEST =
  /^[ \t-]{0,40}"?(?:apiVersion|kind)"?:|^"?(?:version|objects|steps|nodeGroups)"?:|^\[?\{\s*"(?!apiVersion":")/m;
const UNINDENTED = /^(?:Name:\s|(?:NAMESPACE|NAME|POD)\s)/m;
const COMPACT_JSON = /^\s*[[{]/;
const BORDER = /^(?:```|~~~|apiVersion:|kind:|LAST ?SEEN\s|<\/?(?:details|pre|code)>)/;
const OF_EVENTS = /^(?:NAMESPACE\s+)?(?:LAST|FIRST) ?SEEN/;
/** Only `describe` prints these. */
const DESCRIBED = /^(?:Non-terminated Pods|Allocated resources|Allocatable|QoS Class|Node-Selectors|Controlled By):/;
/** Where a description that lacks its first lines can be taken up. */
const OPENS_REST =
  /^(?:Node|Roles|Labels|Taints|Controlled By|Init Containers|Containers|Conditions|Addresses|Capacity|Allocatable):(?:\s|$)/;
const STUMP = /^[a-z\d][a-z\d./-]*(?:\s{2,}[a-z\d][a-z\d./-]*){0,2}$/;
const LONGEST_LINE = 20_000;
const NO_NAME = 'this is the output of "kubectl describe" without its beginning; paste it from the line "Name:" on';

function kindOf(description: Description): 'Pod' | 'Node' | undefined {
  if (description.has('Node', 'Priority', 'Service Account', 'QoS Class'))
    return description.has('Namespace') || !description.has('Name') ? 'Pod' : undefined;
  const isNode = description.has('Roles', 'Role', 'Taints', 'Unschedulable', 'Allocatable', 'Non-terminated Pods');
  return isNode && !description.has('Namespace') ? 'Node' : undefined;
}

/** What an event alone says of a pod. Since then it may have found a node, or gone. */
function podOfEvent(messages: FoundMessage[]): Pod {
  const { about, text = '' } = latestOf(messages) ?? {};
  const metadata = { name: about?.name ?? '', namespace: about?.namespace ?? undefined };
  return {
    kind: 'Pod',
    metadata: withUnknown(metadata, ['node', 'owner', 'labels', 'requests', 'rules', 'tolerations', 'affinity']),
    spec: { containers: [{ name: UNKNOWN_CONTAINER }] },
    status: { conditions: [unscheduled(text)] },
  };
}

/** Picks kubectl's tables and descriptions out of one text. */
class PasteReader {
  readonly entries: Entry[] = [];
  private readonly lines: Line[];
  private readonly taken = new Set<number>();
  private readonly skipped: [line: number, message: string][] = [];
  private command = '';
  /** The end of the last description that had no beginning and no name. */
  private headlessUpTo = 0;

  constructor(
    private readonly file: string,
    private readonly text: string,
    private readonly warnings: Warnings,
    private readonly besideManifests: boolean,
  ) {
    const opens = (line: string): boolean =>
      opensSection(line) || opensRow(line.trim()) || BORDER.test(line) || COMMAND.test(line);
    this.lines = linesOf(text.replace(new RegExp(`^(.{${LONGEST_LINE}}).+`, 'gm'), '$1'), { opens, lostSpace });
    for (let index = 0; index < this.lines.length;) index = this.readAt(index);
  }

  /** The text with the ends of documents in place of what was read. Each line keeps its number. */
  get rest(): string {
    return this.text
      .split('\n')
      .map((line, index) => (this.taken.has(index + 1) ? '---' : line))
      .join('\n');
  }

  /** Tells of the output that was passed over. */
  finish(): void {
    const headless = this.lines.find(({ text, number }) => DESCRIBED.test(text) && !this.taken.has(number));
    if (headless && this.entries.length === 0 && !this.besideManifests)
      throw new InputError({ message: NO_NAME, file: this.file, line: headless.number });
    if (this.entries.length === 0) return;
    if (headless) this.source.warn(headless.number, `${NO_NAME}. It is skipped`);
    for (const [line, message] of this.skipped) this.source.warn(line, message);
  }

  readEvents(): void {
    const byPod = new Map<string, FoundMessage[]>();
    for (const message of findMessages(this.rest)) {
      const { about, source } = message;
      if (source === 'scheduler' && about?.kind === 'pod')
        getOrCreate(byPod, `${about.namespace} ${about.name}`, () => []).push(message);
    }
    for (const messages of byPod.values()) this.source.found(messages[0].line, podOfEvent(messages));
  }

  private get source(): Source {
    const { file, command } = this;
    return {
      command,
      found: (line, object) =>
        this.entries.push(new Entry({ apiVersion: KINDS[object.kind].apiVersion, ...object }, () => ({ file, line }))),
      warn: (line, message) => this.warnings.add(message.replace(/^\S+|\d+/g, ''), () => ({ message, file, line })),
    };
  }

  private readonly ends = (index: number): boolean => {
    const { text } = this.lines[index];
    return BORDER.test(text) || COMMAND.test(text) || opensDescription(this.lines, index);
  };

  /** Gives the index to go on from. */
  private readAt(start: number): number {
    const { text, indent } = this.lines[start];
    if (this.besideManifests && indent > 0) return start + 1;
    const command = COMMAND.exec(text)?.[1];
    const end = this.readDescription(start) ?? (OF_EVENTS.test(text) ? undefined : this.readTable(start));
    if (end === undefined) {
      this.command = command ?? this.command;
      return start + 1;
    }
    for (let line = this.lines[start].number; line <= this.lines[end - 1].last; line++) this.taken.add(line);
    return end;
  }

  private readDescription(start: number): number | undefined {
    const { lines } = this;
    const hasHead = opensDescription(lines, start);
    if (!hasHead && (start < this.headlessUpTo || !OPENS_REST.test(lines[start].text))) return undefined;
    const ends = (index: number): boolean => this.ends(index) || !!tableAt(lines, index, () => true);
    const { description, end } = descriptionAt(lines, start, ends);
    const name = (hasHead ? description.value('Name') : nameOfHeadless(description, this.command)) ?? '';
    const kind = kindOf(description);
    if (!hasHead && !(kind && isName(name))) return void (this.headlessUpTo = end);
    if (!hasHead)
      this.source.warn(description.line, `this description lacks its beginning, and is taken to be of ${name}`);
    if (!kind) this.skipped.push([description.line, 'this description is not of a pod or a node, and is skipped']);
    else if (!isName(name)) this.skipped.push([description.line, 'this description has no valid name, and is skipped']);
    else (kind === 'Pod' ? readPod : readNode)(name, description, this.source);
    this.command = '';
    return end;
  }

  private readTable(start: number): number | undefined {
    const table = tableAt(this.lines, start, this.ends);
    if (!table) return undefined;
    if (table.of === 'other')
      this.skipped.push([this.lines[start].number, 'this table is not of pods or nodes, and is skipped']);
    else readTable(table, this.source);
    const rest = this.lines.slice(table.end, table.end + 3).filter(({ text }) => text);
    if (table.of !== 'other' && rest.length === 1 && rest[0] === this.lines[table.end] && STUMP.test(rest[0].text))
      this.source.warn(rest[0].number, 'this row is cut short, and is skipped');
    // Rows without a header come one at a time, and all belong to one command.
    if (table.rows.at(0)?.line !== this.lines[start].number) this.command = '';
    return table.end;
  }
}

/** The documents of a text, where a pod or a node in a table or in `describe` output counts as one. */
export function parseWithPastes(file: string, given: string, warnings: Warnings): Entry[] {
  const hasManifests = (COMPACT_JSON.test(given) && !COMMAND.test(given.slice(0, 300))) || MANIFEST.test(given);
  if (hasManifests && !UNINDENTED.test(given)) return parseText(file, given);
  const reader = new PasteReader(file, given.replace(/\r+\n?/g, '\n'), warnings, hasManifests);
  const { rest, entries } = reader;
  if (!MANIFEST.test(rest)) reader.readEvents();
  reader.finish();
  if (entries.length === 0) return parseText(file, given);
  return MANIFEST.test(rest) ? [...entries, ...parseText(file, rest)] : entries;
}
