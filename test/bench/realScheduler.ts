import { setTimeout as sleep } from 'node:timers/promises';
import { Api } from '../conformance/recorder/api';
import { ControlPlane } from '../conformance/recorder/controlPlane';
import { configuration } from '../conformance/recorder/manifest';
import { freePort } from '../conformance/recorder/program';

const METRIC = 'scheduler_scheduling_algorithm_duration_seconds';
const LONGEST_SECONDS = 1800;

async function createWithPods(api, set) {
  const { name } = set.metadata;
  const { replicas, template } = set.spec;
  const ownerReferences = [
    { apiVersion: set.apiVersion, kind: set.kind, name, uid: await api.create(set), controller: true },
  ];
  const pods = Array.from({ length: replicas }, (_, index) => ({
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { ...template.metadata, name: `${name}-${index}`, ownerReferences },
    spec: template.spec,
  }));
  await Promise.all(pods.map((pod) => api.create(pod)));
}

/** Seconds in kube-scheduler 1.34's algorithm alone, by its own metric. */
export async function timeRealScheduler(binaries, nodes, sets) {
  const plane = await ControlPlane.start(binaries, 34);
  const metrics = new Api(await freePort(), '');
  try {
    await Promise.all(nodes.map((node) => plane.api.create(node)));
    for (const set of sets) await createWithPods(plane.api, set);
    const pods = sets.reduce((sum, { spec }) => sum + spec.replicas, 0);
    // Bindings trickle out, so that the API server leaves the cores to the algorithm.
    const scheduler = await plane.startScheduler(configuration('v1', { clientConnection: { qps: 1, burst: 50 } }), {
      v: 0,
      vmodule: '',
      'secure-port': metrics.port,
      'authorization-always-allow-paths': '/metrics',
    });
    const total = async () => {
      await sleep(2000);
      const text = await metrics.read('/metrics').catch(() => '');
      const figure = (name) => Number(new RegExp(`^${METRIC}_${name} (\\S+)`, 'm').exec(text)?.[1]);
      return figure('count') >= pods && figure('sum');
    };
    return await scheduler.until('every decision', total, LONGEST_SECONDS).finally(() => scheduler.stop());
  } finally {
    metrics.close();
    await plane.stop();
  }
}
