import { asking, container, pluginArgs, type Draft, type Scene } from '../draft';
import type { Fields } from '../manifest';

const GPU = 'example.com/gpu';

function runtimeClass(d: Draft, name: string, podFixed: Fields, rest: Fields = {}): Fields {
  const version = d.minor < 20 ? 'v1beta1' : 'v1';
  d.add(`node.k8s.io/${version}`, 'RuntimeClass', name, { handler: name, overhead: { podFixed }, ...rest });
  return { runtimeClassName: name };
}

function podLevelSpecs(): Fields[] {
  const bare = { containers: [container('main'), container('second')] };
  const some = asking({ cpu: '200m', memory: '300Mi' });
  const init = (rest: Fields): Fields => ({
    initContainers: [container('init', { resources: { requests: { cpu: '600m' } }, ...rest })],
  });
  return [
    { ...bare, resources: { requests: { cpu: '700m', memory: '1Gi' } } },
    { ...bare, resources: { requests: { cpu: '900m' } } },
    { ...bare, resources: { requests: { memory: '2Gi' } } },
    { ...bare, resources: { limits: { cpu: '1', memory: '1500Mi' } } },
    { ...bare, resources: { requests: { cpu: '300m' }, limits: { memory: '1Gi' } } },
    { ...some, resources: { requests: { cpu: '1200m' } } },
    { ...some, resources: { limits: { cpu: '2', memory: '3Gi' } } },
    { ...asking({ cpu: '150m' }), resources: { limits: { cpu: '2', memory: '2Gi' } } },
    { ...some, ...init({}), resources: { limits: { cpu: '2' } } },
    { ...some, ...init({ restartPolicy: 'Always' }), resources: { requests: { memory: '1Gi' } } },
    { ...some, resources: { requests: { cpu: '5', memory: '4Gi' } } },
    { ...some, resources: { requests: { cpu: '40' } } },
  ];
}

export const resourceScenes: Scene[] = [
  {
    family: 'overhead',
    name: 'sandboxes',
    since: 18,
    write(d) {
      d.nodes(4, (i) =>
        i === 0
          ? { labels: { sandbox: 'yes' }, spec: { taints: [{ key: 'sandbox', effect: 'NoSchedule' }] } }
          : { labels: { sandbox: i === 1 ? 'yes' : 'no' } },
      );
      const scheduling = { nodeSelector: { sandbox: 'yes' }, tolerations: [{ key: 'sandbox', operator: 'Exists' }] };
      const light = { cpu: '250m', memory: '120Mi' };
      const runtimes = [
        runtimeClass(d, 'light', light),
        { runtimeClassName: 'light', overhead: light },
        runtimeClass(d, 'heavy', { cpu: '1100m', memory: '1Gi' }),
        runtimeClass(d, 'memory', { memory: '700Mi' }),
        runtimeClass(d, 'pinned', { cpu: '400m' }, { scheduling }),
      ];
      const size = (): Fields =>
        d.pick({}, asking({}), asking({ cpu: '1500m' }), {
          initContainers: [container('init', { resources: { requests: { cpu: '1', memory: '1Gi' } } })],
        });
      for (const runtime of runtimes) d.running('old', { ...size(), ...runtime });
      d.times(15, (i) => d.submit('new', { ...size(), ...runtimes[i % runtimes.length] }));
      d.submit('large', { ...asking({ cpu: '7' }), runtimeClassName: 'heavy' });
    },
  },
  {
    family: 'pod-resources',
    name: 'shapes',
    write(d) {
      d.nodes(5);
      const specs = podLevelSpecs();
      for (const spec of specs.slice(0, -2)) if (d.chance(0.6)) d.running('old', spec);
      for (const spec of specs) d.submit('new', spec);
      d.submit('plain');
    },
  },
  {
    family: 'pod-resources',
    name: 'overhead',
    since: 34,
    write(d) {
      d.nodes(6);
      const runtime = runtimeClass(d, 'light', { cpu: '250m', memory: '120Mi' });
      for (const spec of podLevelSpecs()) d.submit('new', { ...spec, ...runtime });
    },
  },
  {
    family: 'overcommitted',
    name: 'nodes',
    write(d) {
      const excess: Record<string, string>[] = [{ cpu: '9' }, { memory: '20Gi' }, { [GPU]: '3' }, { cpu: '4' }, {}];
      if (d.minor >= 18) excess.push({ 'ephemeral-storage': '30Gi' });
      d.nodes(excess.length, () => ({ allocatable: { cpu: '4', [GPU]: '2', 'ephemeral-storage': '20Gi' } }));
      excess.forEach((requests, i) => d.running('hog', { ...asking(requests), nodeName: `node-${i}` }));
      const wishes: Record<string, string>[] = [
        {},
        { cpu: '0', memory: '0' },
        { cpu: '100m' },
        { memory: '1Gi' },
        { [GPU]: '1' },
        { [GPU]: '0' },
        { cpu: '5' },
        { memory: '40Gi' },
      ];
      for (const requests of wishes) d.submit('new', asking(requests));
    },
  },
  {
    family: 'ignored-resources',
    name: 'names-and-groups',
    since: 18,
    write(d) {
      const groups = d.minor >= 20 && { ignoredResourceGroups: ['vendor.example'] };
      d.profiles(pluginArgs('NodeResourcesFit', { ignoredResources: [GPU, 'cpu'], ...groups }));
      const names = [GPU, 'example.com/fpga', 'vendor.example/link', 'cpu'];
      d.nodes(4, (i) => ({ allocatable: { [names[i]]: '2' } }));
      for (const amount of ['1', '2', '9']) for (const name of names) d.submit('new', asking({ [name]: amount }));
    },
  },
  {
    family: 'balance',
    name: 'three-resources',
    since: 22,
    write(d) {
      const over = (...names: string[]): Fields =>
        pluginArgs('NodeResourcesBalancedAllocation', { resources: names.map((name) => ({ name, weight: 1 })) });
      const others = { four: over('cpu', 'memory', GPU, 'ephemeral-storage'), one: over(GPU) };
      d.profiles(over('cpu', 'memory', GPU), others);
      d.nodes(5, (i) => ({ allocatable: { 'ephemeral-storage': '20Gi', ...(i > 0 && { [GPU]: d.pick('4', '7') }) } }));
      d.times(4, () => d.running('old'));
      d.times(15, (i) => {
        const extra = d.pick<Record<string, string>>({}, { [GPU]: '1' }, { [GPU]: '2', 'ephemeral-storage': '3Gi' });
        const usual = d.chance(0.8) && { cpu: d.pick('200m', '900m'), memory: d.pick('300Mi', '2Gi') };
        d.submit('new', {
          ...asking({ ...usual, ...extra }),
          schedulerName: ['default-scheduler', 'four', 'one'][i % 3],
        });
      });
    },
  },
];
