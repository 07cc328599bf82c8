export interface CloudShape {
  cloud: string;
  /** The value of the instance type label. */
  type: string;
  cpu: string;
  memory: string;
  pods: string;
  gpus?: string;
}

/** Roughly what is left to pods after each service's default reservations. Memory varies with image and release. */
export const CLOUD_SHAPES: CloudShape[] = [
  { cloud: 'EKS', type: 'm5.large', cpu: '1930m', memory: '7000Mi', pods: '29' },
  { cloud: 'EKS', type: 'm5.xlarge', cpu: '3920m', memory: '14500Mi', pods: '58' },
  { cloud: 'EKS', type: 'm5.2xlarge', cpu: '7910m', memory: '30000Mi', pods: '58' },
  { cloud: 'EKS', type: 'c5.2xlarge', cpu: '7910m', memory: '14500Mi', pods: '58' },
  { cloud: 'EKS', type: 'r5.xlarge', cpu: '3920m', memory: '30000Mi', pods: '58' },
  { cloud: 'EKS', type: 'g4dn.xlarge', cpu: '3920m', memory: '14500Mi', pods: '29', gpus: '1' },
  { cloud: 'GKE', type: 'e2-standard-2', cpu: '1930m', memory: '6000Mi', pods: '110' },
  { cloud: 'GKE', type: 'e2-standard-4', cpu: '3920m', memory: '13000Mi', pods: '110' },
  { cloud: 'GKE', type: 'n2-standard-8', cpu: '7910m', memory: '28000Mi', pods: '110' },
  { cloud: 'GKE', type: 'n2-standard-16', cpu: '15890m', memory: '58000Mi', pods: '110' },
  { cloud: 'AKS', type: 'Standard_D4s_v5', cpu: '3860m', memory: '13500Mi', pods: '110' },
  { cloud: 'AKS', type: 'Standard_D8s_v5', cpu: '7820m', memory: '29500Mi', pods: '110' },
];
