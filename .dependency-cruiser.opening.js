// What loads before a link's first picture: all that `opening.ts` reaches without a type or an `import()`.
const ON_DEMAND = [
  '^src/cluster/addons/',
  '^src/model/catalogue/',
  '^src/scheduler/devices/cel/',
  '^src/commands/(verbs|printers|descriptions)/',
  '^src/scenario/(editing|exports)/',
  '^src/scenario/why/explain\\.ts$',
  '^src/(analysis|lessons|messages|bundles)/',
  '^node_modules/(croner|js-yaml|@exodus/bytes/encoding)',
];
// The add-ons' list, and the state that views and the limit on pods read in any cluster.
const ALWAYS = ['^src/cluster/addons/(index|cloud|costs|prices|load/(demand|targets)|\\w+/history)\\.ts$'];

export default {
  forbidden: [
    {
      name: 'loads-on-demand',
      severity: 'error',
      from: { path: '^src/worker/opening\\.ts$' },
      to: { path: ON_DEMAND, pathNot: ALWAYS, reachable: true },
    },
  ],
  options: { doNotFollow: { path: 'node_modules' }, exclude: { dynamic: true } },
};
