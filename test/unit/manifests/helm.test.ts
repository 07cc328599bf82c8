import { expect, test } from 'vitest';
import { readManifests } from '../../../src/manifests/read';

const HOOK = `---
apiVersion: v1
kind: Pod
metadata: { name: check, annotations: { helm.sh/hook: test } }
spec: { containers: [{ name: main }] }
`;
const MANIFEST = '---\napiVersion: v1\nkind: Namespace\nmetadata: { name: shop }\n';

test.each([
  ['template', MANIFEST + HOOK],
  ['template, from a registry', `Pulled: example.com/shop:1.0\nDigest: sha256:abc\n${MANIFEST}${HOOK}`],
  [
    'install --dry-run',
    `NAME: shop\nLAST DEPLOYED: Mon Jan  5 10:00:00 2026\nNAMESPACE: shop\nSTATUS: pending-install\nREVISION: 1\nHOOKS:\n${HOOK}MANIFEST:\n${MANIFEST}\nNOTES:\n1. Open it:\n  echo: {{ here\n`,
  ],
])('the output of helm %s gives its manifests, and names its test', (_, content) => {
  const { objects, skipped, warnings } = readManifests([{ name: 'chart.yaml', content }]);
  expect(objects).toMatchObject([{ kind: 'Namespace' }]);
  expect(skipped).toEqual({ HelmTest: 1 });
  expect(warnings).toMatchObject([{ message: expect.stringContaining('helm test') }]);
});
