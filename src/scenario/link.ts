import { fromBase64url, toBase64url } from '@exodus/bytes/base64.js';
import type { Entry } from '../manifests/entry';
import { MAX_INPUT_BYTES, TOO_LARGE } from '../manifests/inputLimits';
import { InputError } from '../manifests/problem';
import { Excerpt } from '../manifests/syntax/excerpt';
import { parseJson } from '../manifests/syntax/json';
import { withModules } from '../model/onDemand';
import type { Scenario } from './format';
import { checkScenario } from './readScenario';

export interface Linked {
  scenario: Scenario;
  /** Of the outcome that the link's maker saw. */
  digest: string;
}

const LINK_VERSION = 1;
/** `#v1=PAYLOAD`. More parameters may follow, each after an `&`. */
const LINK = /^\s*[^\s#]*#v(\d+)=([\w-]*)/;
// Unlike raw deflate it ends in a checksum, so a damaged link cannot pass for another scenario.
const COMPRESSION = 'deflate';
const DAMAGED = 'this link is cut short or damaged; ask for it again, or for the scenario as a file';

export function isLink(text: string): boolean {
  return LINK.test(text);
}

/** As JSON, in letters that an address takes. */
export async function pack(value: unknown): Promise<string> {
  const stream = new Blob([JSON.stringify(value)]).stream();
  const packed = await new Response(stream.pipeThrough(new CompressionStream(COMPRESSION))).arrayBuffer();
  return toBase64url(new Uint8Array(packed));
}

export async function unpack(payload: string): Promise<Entry> {
  const json = await inflate(payload).catch((error) => refuse(error instanceof InputError ? error.message : DAMAGED));
  const parsed = parseJson(new Excerpt('link', json));
  return (Array.isArray(parsed) && parsed.at(0)) || refuse(DAMAGED);
}

/** The fragment, from `#` on. */
export async function encodeLink(scenario: Scenario, digest: string): Promise<string> {
  return `#v${LINK_VERSION}=${await pack({ scenario, digest })}`;
}

/** Takes a fragment or a whole URL. */
export async function decodeLink(text: string): Promise<Linked> {
  // Mail and terminals wrap long lines.
  const [, version, payload] = LINK.exec(text.replace(/ *[\r\n]\s*/g, '')) ?? refuse('this is not a schedlab link');
  if (Number(version) > LINK_VERSION) {
    refuse(`this link is version ${version}, from a later schedlab; this one reads version ${LINK_VERSION}`);
  }
  const content = await unpack(payload);
  const digest = content.get('digest');
  if (typeof digest !== 'string') refuse(DAMAGED);
  try {
    return { scenario: await withModules(() => checkScenario(content.get('scenario'))), digest };
  } catch (error) {
    throw error instanceof InputError ? new InputError({ ...error.problem, file: 'link' }) : error;
  }
}

function refuse(message: string): never {
  throw new InputError({ message });
}

async function inflate(payload: string): Promise<string> {
  let size = 0;
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      if ((size += chunk.length) > MAX_INPUT_BYTES) refuse(`${TOO_LARGE} once this link is unpacked`);
      controller.enqueue(chunk);
    },
  });
  const stream = new Blob([fromBase64url(payload)]).stream();
  return new Response(stream.pipeThrough(new DecompressionStream(COMPRESSION)).pipeThrough(bounded)).text();
}
