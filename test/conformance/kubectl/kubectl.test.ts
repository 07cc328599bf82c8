import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { LocalEngine } from '../../../src/worker/engine';
import { recordingOf, SESSIONS } from './sessions';

/** kubectl's pointers to its help and to what is deprecated, and our remarks, which begin with "#". */
const ASIDES = /^See 'kubectl|^Warning: (resource \S+ is missing the kubectl|v1 Endpoints)|^W\d{4} |^# /;

/** Leaves out what differs from run to run. */
function steady(lines) {
  return lines
    .filter((line) => line.trim() && !ASIDES.test(line))
    .map((line) =>
      line
        .replace(/\b(web|logs)(-[a-z0-9]{5,10}){1,2}\b/g, '$1-NAME')
        .replace(/controller-uid=[\w-]+/g, 'controller-uid=UID')
        .replace(/pod-template-hash=\w+/g, 'pod-template-hash=HASH')
        .replace(/\w{3}, \d\d \w{3} \d{4} [\d:]+ \+0000|\d{4}-\d\d-\d\dT[\d:]+Z/g, 'TIME')
        .replace(/(?<=^| {2})(\d+[smh]){1,2}(?= {2}|$)/g, 'AGE')
        .replace(/(?<=\S) +/g, ' ')
        .trimEnd(),
    );
}

/** Most annotations, and some events, are not simulated. So the first that we list need not be the real first. */
const PARTLY_KEPT = /^Annotations:|^Events: <none>/;

const itemsOf = (line) =>
  line
    .split(/[[\],;]|Warning:/)
    .map((item) => item.trim())
    .sort()
    .join();

/** `<unknown>` stands for whatever the real cluster has there. */
function matcher(line, whole) {
  const source = line.replace(/[^\w\s<>]/g, '\\$&').replaceAll('<unknown>', '.+');
  return new RegExp(`^${source}${whole ? '$' : '(\\W|$)'}`);
}

/** kubectl also reports a change when only its own annotation or the fields' managers are different. `taint` and `patch` do not say that a run was dry. */
const loosely = (line) =>
  line.replace(/ unchanged\b/, ' configured').replace(/ \(no change\)|(?<=tainted|patched) \(server dry run\)/, '');

function playSession(session) {
  const engine = new LocalEngine();
  engine.open({ version: 1, release: '1.34', objects: [], steps: [] });
  let position = 0;
  return session.map(({ run }) => {
    const answer = engine.run(position, run);
    if (!answer.ok) return { failed: true, text: answer.problem.message };
    position += answer.steps.length;
    const [{ output, error }] = answer.entries;
    return { failed: error !== null, text: [output, error ?? ''].join('\n') };
  });
}

describe.each(Object.entries(SESSIONS))('the console, against kubectl 1.34: %s', (name, session) => {
  const recording = JSON.parse(readFileSync(recordingOf(name), 'utf8'));
  const played = playSession(session);

  test('the recording is of this session', () => {
    expect(recording.map(({ run }) => run)).toEqual(session.map(({ run }) => run));
  });

  test.each(session.map((one, index) => [index, one.run.split('\n')[0], one]))('%i: %s', (index, _, one) => {
    const { failed, text } = played[index];
    const arrange = (lines) => (one.unordered ? steady(lines).map(itemsOf).sort() : steady(lines));
    const [ours, real] = [arrange(text.split('\n')), arrange(recording[index].output)];
    expect(failed, text).toBe(recording[index].failed);

    if (one.says) {
      expect(text).toContain(one.says);
    } else if (one.anyRefusal && failed) {
      const [, field] = /is invalid: ([\w.[\]]+): (Forbidden|Invalid|Required|Duplicate|Unsupported)/.exec(text) ?? [];
      if (field) expect(real.join('\n'), text).toContain(field);
    } else if (one.anyRefusal) {
      expect(ours.map(loosely)).toEqual(real.map(loosely));
    } else if (one.excerpt) {
      // In YAML, a list's dash goes to whichever field is left first.
      const undashed = (line) => line.replace(/^( *)- /, '$1  ');
      let from = 0;
      const strays = ours.filter((line) => {
        if (PARTLY_KEPT.test(line)) return false;
        const found = real.findIndex(
          (other, at) => at >= from && matcher(undashed(line).replace(/,$/, ''), false).test(undashed(other)),
        );
        from = Math.max(from, found + 1);
        return found < 0;
      });
      expect(strays).toEqual([]);
      expect(ours.length).toBeGreaterThanOrEqual(one.excerpt);
    } else {
      expect(ours.map((line, at) => (matcher(line, true).test(real[at]) ? real[at] : line))).toEqual(real);
    }
  });
});
