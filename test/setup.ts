import { loadAll } from '../src/model/onDemand';
// It reaches every module that declares one to load on demand.
import '../src/worker/opening';

await loadAll();
