import { KINDS } from '../../model/kinds';
import { API_KINDS, pluralOf, qualified, qualifiedPlural, type ApiKind } from '../../model/objects';
import { compareText } from '../../model/words';
import { CommandError, echo, NotSimulated, own } from '../errors';

const GROUP_ORDER = ['', 'apps', 'autoscaling', 'batch'];
const groupRank = (kind: ApiKind): number =>
  GROUP_ORDER.includes(KINDS[kind].groups[0]) ? GROUP_ORDER.indexOf(KINDS[kind].groups[0]) : GROUP_ORDER.length;

/** What `all` stands for, in kubectl's order: Kubernetes' own groups first, and by name within each. */
export const ALL_KINDS = API_KINDS.filter((kind) => KINDS[kind].inAll).sort(
  (a, b) => groupRank(a) - groupRank(b) || compareText(a, b),
);

export { pluralOf, qualified, qualifiedPlural };

export const spellingsOf = (kind: ApiKind): string[] => [
  kind.toLowerCase(),
  pluralOf(kind),
  ...(KINDS[kind].shortNames ?? []),
];

const inWords = (text: string): string[] => text.split(/\s+/);

/** Types that most clusters have and this one lacks, by their singular or short name. */
const INERT_TYPES = inWords(`configmap cm secret serviceaccount sa endpoint ep endpointslice ingress ing ingressclass
  networkpolicy netpol role rolebinding clusterrole clusterrolebinding lease customresourcedefinition crd apiservice
  certificatesigningrequest csr componentstatus cs validatingwebhookconfiguration route imagestream is buildconfig bc
  clusteroperator co clusterversion`);
const ACTIVE_TYPES = inWords(`verticalpodautoscaler vpa controllerrevision
  volumeattachment csidriver csistoragecapacity mutatingwebhookconfiguration nodeclaim
  machine machineset machineconfigpool mcp`);

export function kindNamed(typed: string): ApiKind {
  const [, name, group] = /^([^.]*)(?:\.v\d\w*)?(.*)$/s.exec(typed.toLowerCase()) ?? [];
  const kind = API_KINDS.find(
    (one) =>
      spellingsOf(one).includes(name) &&
      (group.length < 2 || KINDS[one].groups.some((own) => `.${own}`.startsWith(group))),
  );
  if (kind) return kind;
  const message = echo`error: the server doesn't have a resource type "${typed}"\n# Simulated are ${own(API_KINDS.map(pluralOf).join(', '))}`;
  const other = [...INERT_TYPES, ...ACTIVE_TYPES].find((one) =>
    [one, `${one}s`, `${one}es`, one.replace(/y$/, 'ies')].includes(name),
  );
  throw other ? new NotSimulated(message, `the type ${name}`, ACTIVE_TYPES.includes(other)) : new CommandError(message);
}

export const EVENTS = /^(ev|events?)(\.|$)/i;
