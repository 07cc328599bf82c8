import { expose } from 'comlink';
import { deferredEngine } from './deferredEngine';
import { sendViewsAsPatches } from './viewPatches';

sendViewsAsPatches();
expose(deferredEngine());
