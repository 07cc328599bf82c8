import { CATALOGUE, PRICE_LISTS } from '../../model/catalogue';
import type { InstanceType } from '../../model/kinds/instanceType';
import type { Cloud, MachineType, PriceList } from '../../model/machineTypes';
import { getOrCreate } from '../../model/maps';
import type { ObjectLister } from '../../model/objects';
import { KUBELET_MAX_PODS } from '../../model/wellKnown';

interface Market {
  /** The scenario's own types, which take the catalogue's place for NodePools. */
  own: MachineType[];
  catalogue: MachineType[];
  byName: Map<string, MachineType>;
  priceLists: Record<Cloud, PriceList>;
}

function fromObject({ metadata: { name }, spec }: InstanceType): MachineType {
  const capacity = { pods: KUBELET_MAX_PODS, ...spec.capacity };
  return {
    name,
    cloud: undefined,
    architecture: spec.architecture ?? 'amd64',
    capacity,
    allocatable: { ...capacity, ...spec.allocatable },
    labels: spec.labels ?? {},
    price: spec.price,
    soldAsSpot: spec.spotPrice !== undefined,
    spotPrice: spec.spotPrice,
    zones: spec.zones,
  };
}

const markets = new WeakMap<readonly InstanceType[], Market>();

/** The types that can be rented, at the scenario's prices. The same object until an InstanceType changes. */
export function marketOf(objects: ObjectLister): Market {
  const given = objects.list('InstanceType');
  return getOrCreate(markets, given, () => {
    const own = given.filter(({ spec }) => spec.capacity).map(fromObject);
    const prices = new Map(given.map(({ metadata, spec }) => [metadata.name, spec]));
    const catalogue = CATALOGUE.map((type) => {
      const { price = type.price, spotPrice = type.spotPrice } = prices.get(type.name) ?? {};
      return { ...type, price, spotPrice };
    });
    const byName = new Map([...catalogue, ...own].map((type) => [type.name, type]));
    return { own, catalogue, byName, priceLists: PRICE_LISTS };
  });
}
