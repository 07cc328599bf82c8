import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { delimiter } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { ControlPlane } from '../../recorder/controlPlane';
import { configuration, manifest, type Manifest } from '../../recorder/manifest';
import type { Program } from '../../recorder/program';
import { isBuiltIn, RESOURCES } from '../resources';
import { rowsOf } from '../rows';
import { isReload, SLEEP, withManifests, type Observation, type Run, type Runbook } from '../runbook';
import { Kubelets } from './kubelets';
import { Mirror, pathOf } from './mirror';
import { startProvisioner } from './provisioner';
import { Rest } from './rest';

const MINOR = 34;
const TIMED_OUT = 124;
const CONTROLLERS = [
  'deployment,replicaset,replicationcontroller,statefulset,daemonset,job,disruption,garbagecollector,namespace',
  'nodelifecycle,podgc,taint-eviction-controller,resourcequota,resourceclaim-controller',
  'persistentvolume-binder,pvc-protection,pv-protection,ephemeral-volume',
].join();

/** Nobody applies the nodes of a cluster: kubelets register them. */
function setUp(objects: Manifest[]): string {
  const nodes = objects.filter(({ kind }) => kind === 'Node');
  const others = objects.filter((object) => !nodes.includes(object));
  return [
    'set -e',
    ...(nodes.length > 0 ? [withManifests('kubectl create --field-manager=kubelet', nodes)] : []),
    ...(others.length > 0 ? [withManifests('kubectl apply', others)] : []),
  ].join('\n');
}

/** A control plane with its controllers and stand-ins, on which one runbook after another is played. */
export class RealCluster {
  private readonly mirror: Mirror;
  private readonly kubelets: Kubelets;
  private readonly rest: Rest;
  private restartedAt = 0;

  private constructor(
    private readonly binaries: string,
    private readonly plane: ControlPlane,
    private readonly programs: Program[],
  ) {
    this.mirror = new Mirror(plane.api);
    this.kubelets = new Kubelets(this.mirror);
    this.rest = new Rest(this.mirror, [...plane.programs, ...programs]);
    startProvisioner(this.mirror);
  }

  static async start(binaries: string): Promise<RealCluster> {
    const plane = await ControlPlane.start(binaries, MINOR, true);
    const cluster = new RealCluster(binaries, plane, [
      await plane.startScheduler(configuration('v1', { podMaxBackoffSeconds: 1 }), { v: 0, vmodule: '' }),
      plane.startControllers(CONTROLLERS, {
        // No node sends heartbeats.
        'node-monitor-grace-period': '24h',
        'node-startup-grace-period': '24h',
        // A quota is charged for a pod that then fails to be created, until the next recount.
        'resource-quota-sync-period': '1s',
      }),
    ]);
    await cluster.mirror.start();
    await cluster.warmUp();
    return cluster;
  }

  async stop(): Promise<void> {
    await Promise.all(this.programs.map((program) => program.stop()));
    await this.plane.stop();
  }

  /** `quiet`: after how many milliseconds without a change a step is over. */
  async play({ objects, steps }: Runbook, quiet: number): Promise<Run> {
    await this.empty();
    const run: Run = [];
    for (const step of [setUp(objects), ...steps]) {
      const before = new Set(this.mirror.all('Pod').map(({ metadata }) => metadata.uid));
      const answer = await this.perform(step);
      await this.rest.reached(quiet);
      run.push({ ...answer, rows: rowsOf(this.mirror.listed, ({ metadata }) => !before.has(metadata.uid)) });
    }
    return run;
  }

  private async perform(step: string): Promise<Omit<Observation, 'rows'>> {
    if (step === SLEEP) return this.kubelets.finishJobPods().then(() => ({ error: null }));
    // A restart is stamped to the second, and kubectl refuses a second one within it.
    if (step.includes('rollout restart')) await sleep(Math.max(0, this.restartedAt + 1000 - Date.now()));
    const { folder, kubeconfig } = this.plane;
    const PATH = [this.binaries, process.env.PATH].join(delimiter);
    // While a budget's status is stale, kubectl retries an eviction for 100 seconds, whatever its --timeout.
    const shell = spawn('timeout', ['150', 'bash', '-c', step], {
      env: { PATH, HOME: folder, KUBECONFIG: kubeconfig, GOGC: 'off' },
      cwd: folder,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    const [output, errors, [status]] = await Promise.all([
      text(shell.stdout),
      text(shell.stderr),
      once(shell, 'close'),
    ]);
    if (status === TIMED_OUT) throw new Error(`This never ended: ${step}`);
    if (step.includes('rollout restart')) this.restartedAt = Date.now();
    const error = status === 0 ? null : errors.trim().slice(0, 400);
    return isReload(step) ? { error, dump: JSON.parse(output).items } : { error };
  }

  /** The scheduler and the garbage collector are the last to start work. */
  private async warmUp(): Promise<void> {
    const { api } = this.plane;
    const spec = { containers: [{ name: 'main', image: 'app' }] };
    const ownerReferences = [{ apiVersion: 'v1', kind: 'Pod', name: 'gone', uid: 'gone' }];
    await api.create(manifest('v1', 'Pod', 'judged', { spec }));
    await api.create(manifest('v1', 'Pod', { name: 'collected', ownerReferences }, { spec }));
    const works = () => this.mirror.find('Pod', 'judged')?.status?.conditions && !this.mirror.find('Pod', 'collected');
    await this.programs[1].until('the controllers', works, 120);
  }

  private async empty(): Promise<void> {
    const { mirror } = this;
    const own = (...kinds: string[]) => mirror.all(...kinds).filter(({ metadata }) => !isBuiltIn(metadata.name));
    for (let round = 0; own(...RESOURCES.map(({ kind }) => kind)).length > 0; round++) {
      if (round === 100) throw new Error('The real cluster could not be emptied.');
      for (const { kind } of RESOURCES) {
        const removals = own(kind).map(async (object) => {
          const { name, finalizers } = object.metadata;
          if (finalizers) await mirror.write('PATCH', pathOf(object), { metadata: { finalizers: null } });
          await mirror.remove(object);
          if (kind === 'Namespace') await mirror.write('PUT', `${pathOf(object)}/finalize`, { metadata: { name } });
        });
        await Promise.all(removals);
      }
      await sleep(60);
    }
    this.kubelets.reset();
    this.rest.reset();
  }
}
