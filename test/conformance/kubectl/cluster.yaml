# What the session begins with. Selectors pin every pod, so that no output depends on a tie between nodes.
apiVersion: v1
kind: Node
metadata:
  name: n1
  labels: { kubernetes.io/hostname: n1, topology.kubernetes.io/zone: a, node-role.kubernetes.io/worker: '' }
status:
  capacity: { cpu: '4', memory: 8Gi, pods: '110' }
  allocatable: { cpu: '4', memory: 8Gi, pods: '110' }
  conditions: [{ type: Ready, status: 'True' }]
  nodeInfo: { kubeletVersion: v1.34.3 }
---
apiVersion: v1
kind: Node
metadata:
  name: n2
  labels: { kubernetes.io/hostname: n2, topology.kubernetes.io/zone: b }
spec:
  taints: [{ key: slow, effect: PreferNoSchedule }, { key: old, value: very, effect: PreferNoSchedule }]
status:
  capacity: { cpu: '2', memory: 4Gi, pods: '110', nvidia.com/gpu: '2' }
  allocatable: { cpu: 1900m, memory: 4Gi, pods: '110', nvidia.com/gpu: '2' }
  conditions: [{ type: MemoryPressure, status: 'False' }, { type: Ready, status: 'True' }]
  nodeInfo: { kubeletVersion: v1.34.3 }
---
apiVersion: v1
kind: Namespace
metadata: { name: shop, labels: { team: shop } }
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: { name: high }
value: 1000
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: { name: kata }
handler: kata
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: local
  annotations: { storageclass.kubernetes.io/is-default-class: 'true' }
provisioner: kubernetes.io/no-provisioner
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: { name: n1 }
spec:
  drivers: [{ name: disk.example.com, nodeID: n1 }]
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: disk }
spec:
  accessModes: [ReadWriteOnce]
  capacity: { storage: 10Gi }
  storageClassName: local
  hostPath: { path: /data }
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: { name: data, namespace: shop }
spec:
  accessModes: [ReadWriteOnce]
  resources: { requests: { storage: 1Gi } }
---
apiVersion: v1
kind: LimitRange
metadata: { name: volumes, namespace: shop }
spec:
  limits: [{ type: PersistentVolumeClaim, max: { storage: 1Ti } }]
---
apiVersion: v1
kind: Service
metadata: { name: web, namespace: shop }
spec:
  selector: { app: web }
  ports: [{ port: 80 }]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: web, namespace: shop }
spec:
  minAvailable: 2
  selector: { matchLabels: { app: web } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web, namespace: shop, labels: { app: web } }
spec:
  replicas: 2
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web } }
    spec:
      nodeSelector: { topology.kubernetes.io/zone: a }
      containers:
        - { name: nginx, image: 'nginx:1', resources: { requests: { cpu: 250m, memory: 256Mi } } }
---
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: db, namespace: shop }
spec:
  replicas: 2
  selector: { matchLabels: { app: db } }
  template:
    metadata: { labels: { app: db, tier: back } }
    spec:
      nodeSelector: { kubernetes.io/hostname: n2 }
      containers: [{ name: db, image: postgres }]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: { name: logs, namespace: shop }
spec:
  selector: { matchLabels: { app: logs } }
  template:
    metadata: { labels: { app: logs } }
    spec:
      nodeSelector: { topology.kubernetes.io/zone: b }
      containers: [{ name: logs, image: fluentd }]
---
apiVersion: batch/v1
kind: Job
metadata: { name: report, namespace: shop }
spec:
  suspend: true
  completions: 3
  template:
    spec:
      restartPolicy: Never
      containers: [{ name: report, image: busybox }]
---
apiVersion: v1
kind: ReplicationController
metadata: { name: old, namespace: shop }
spec:
  replicas: 0
  selector: { app: old }
  template:
    metadata: { labels: { app: old } }
    spec:
      containers: [{ name: old, image: httpd }]
---
apiVersion: v1
kind: Pod
metadata: { name: solo, namespace: shop, labels: { app: solo, tier: back } }
spec:
  priorityClassName: high
  nodeSelector: { kubernetes.io/hostname: n2, topology.kubernetes.io/zone: b }
  tolerations: [{ key: old, value: very, effect: PreferNoSchedule }]
  topologySpreadConstraints:
    - maxSkew: 1
      topologyKey: topology.kubernetes.io/zone
      whenUnsatisfiable: ScheduleAnyway
      labelSelector: { matchLabels: { app: solo } }
  volumes: [{ name: data, persistentVolumeClaim: { claimName: data } }, { name: scratch, emptyDir: {} }]
  initContainers: [{ name: prepare, image: busybox }]
  containers:
    - name: main
      image: redis
      ports: [{ containerPort: 6379, hostPort: 6379 }]
      resources: { requests: { cpu: 500m, memory: 1Gi }, limits: { cpu: '1', memory: 1Gi, nvidia.com/gpu: '1' } }
---
apiVersion: v1
kind: Pod
metadata: { name: huge, namespace: default }
spec:
  containers: [{ name: huge, image: busybox, resources: { requests: { cpu: '64' } } }]
---
apiVersion: v1
kind: Pod
metadata: { name: gated, namespace: default }
spec:
  schedulingGates: [{ name: example.com/quota }]
  containers: [{ name: gated, image: busybox }]
