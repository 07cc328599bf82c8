import { expose } from 'comlink';
import { deferredEngine } from './deferredEngine';

expose(deferredEngine());
