import type { Node } from '../../model/kinds/node';
import { getOrCreate } from '../../model/maps';
import type { Cluster } from '../cluster';

/** The admission plugins that bear on placement and are off unless someone turns them on. */
export type OptionalPlugin = 'ExtendedResourceToleration' | 'PodNodeSelector' | 'PodTolerationRestriction';

interface Platform {
  name: string;
  /** In a label's key or the kubelet's version of its nodes. */
  sign: RegExp;
  plugins: OptionalPlugin[];
}

const HOSTED: Platform[] = [
  { name: 'GKE', sign: /^cloud\.google\.com\/gke-|-gke\./, plugins: ['ExtendedResourceToleration'] },
  { name: 'EKS', sign: /^eks\.amazonaws\.com\/|^alpha\.eksctl\.io\/|-eks-/, plugins: ['ExtendedResourceToleration'] },
  {
    name: 'AKS',
    sign: /^kubernetes\.azure\.com\//,
    plugins: ['ExtendedResourceToleration', 'PodNodeSelector', 'PodTolerationRestriction'],
  },
];

const OPENSHIFT_3: OptionalPlugin[] = ['PodNodeSelector'];
const OPENSHIFT_4: OptionalPlugin[] = ['PodNodeSelector', 'PodTolerationRestriction'];

const hosts = new WeakMap<readonly Node[], Platform | null>();
const platforms = new WeakMap<Node, Platform | null>();

/** All that admission reads of a node. */
export function platformOf(node: Node): Platform | null {
  return getOrCreate(platforms, node, () => {
    const marks = [...Object.keys(node.metadata.labels ?? {}), node.status?.nodeInfo?.kubeletVersion ?? ''];
    return HOSTED.find(({ sign }) => marks.some((mark) => sign.test(mark))) ?? null;
  });
}

function hostOf(nodes: readonly Node[]): Platform | null {
  const node = nodes.find(platformOf);
  return node ? platformOf(node) : null;
}

/** The name of the cluster's platform, if that runs the plugin. */
export function platformRunning(
  { distribution: { openshift }, objects }: Cluster,
  plugin: OptionalPlugin,
): string | null {
  if (openshift) return (openshift.installerPolicy ? OPENSHIFT_3 : OPENSHIFT_4).includes(plugin) ? 'OpenShift' : null;
  const nodes = objects.list('Node');
  const host = getOrCreate(hosts, nodes, () => hostOf(nodes));
  return host?.plugins.includes(plugin) ? host.name : null;
}
