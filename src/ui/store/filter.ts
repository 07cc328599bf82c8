import { useMemo } from 'react';
import { create } from 'zustand';
import type { Cells, ClusterView, PodView } from '../../worker/views';
import { useView } from './session';

interface Filter {
  /** Null for all of them. */
  namespace: string | null;
  foldDaemonSets: boolean;
}

const EVERYTHING: Filter = { namespace: null, foldDaemonSets: false };

export const useFilter = create<Filter>(() => EVERYTHING);

export function showEverything(): void {
  useFilter.setState(EVERYTHING);
}

function narrowCells(cells: Cells, rowOf: number[]): Cells {
  const kept = (_: number, index: number): boolean => rowOf[cells.workload[index]] >= 0;
  return {
    workload: cells.workload.filter(kept).map((row) => rowOf[row]),
    node: cells.node.filter(kept),
    pods: cells.pods.filter(kept),
    cpu: cells.cpu.filter(kept),
    memory: cells.memory.filter(kept),
    change: cells.change.filter(kept),
  };
}

function narrow(view: ClusterView, { namespace, foldDaemonSets }: Filter): ClusterView {
  let count = 0;
  const rowOf = view.workloads.map((workload) => {
    const elsewhere = namespace !== null && workload.namespace !== namespace;
    return elsewhere || (foldDaemonSets && workload.kind === 'DaemonSet') ? -1 : count++;
  });
  if (count === rowOf.length) return view;
  const renumbered = <Item extends Pick<PodView, 'workload'>>(items: Item[]): Item[] =>
    items.flatMap((item) => (rowOf[item.workload] < 0 ? [] : { ...item, workload: rowOf[item.workload] }));
  return {
    ...view,
    workloads: view.workloads.filter((_, row) => rowOf[row] >= 0),
    pods: view.pods && renumbered(view.pods),
    pending: renumbered(view.pending).map((group) => ({ ...group, pods: renumbered(group.pods) })),
    cells: narrowCells(view.cells, rowOf),
  };
}

/** The view without the workloads that are filtered away. Its nodes still count every pod. */
export function useShownView(): ClusterView {
  const view = useView();
  const filter = useFilter();
  return useMemo(() => narrow(view, filter), [view, filter]);
}
