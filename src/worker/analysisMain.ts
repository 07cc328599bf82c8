import { expose } from 'comlink';
import { AnalysisEngine } from './analysisEngine';

expose(new AnalysisEngine());
