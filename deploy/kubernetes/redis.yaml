apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: tabletopo-redis
spec:
  serviceName: tabletopo-redis
  selector:
    matchLabels: {app: tabletopo-redis}
  template:
    metadata:
      labels: {app: tabletopo-redis}
    spec:
      automountServiceAccountToken: false
      securityContext: {runAsNonRoot: true, runAsUser: 999, fsGroup: 999}
      containers:
        - name: redis
          image: redis:7.4-alpine
          args: [--appendonly, "yes", --appendfsync, always, --maxmemory, 640mb, --maxmemory-policy, noeviction]
          ports:
            - {name: redis, containerPort: 6379}
          resources:
            requests: {cpu: 100m, memory: 256Mi}
            limits: {cpu: "1", memory: 1Gi}
          livenessProbe:
            tcpSocket: {port: redis}
          readinessProbe:
            exec: {command: [redis-cli, -e, ping]}
          volumeMounts:
            - {name: sessions, mountPath: /data}
  volumeClaimTemplates:
    - metadata: {name: sessions}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 4Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: tabletopo-redis
spec:
  clusterIP: None
  selector: {app: tabletopo-redis}
  ports:
    - {name: redis, port: 6379}
---
# Redis holds the hidden seeds, so only Tabletopo may reach it.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: tabletopo-redis
spec:
  podSelector:
    matchLabels: {app: tabletopo-redis}
  ingress:
    - from:
        - podSelector:
            matchLabels: {app: tabletopo}
