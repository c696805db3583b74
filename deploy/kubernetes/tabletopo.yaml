apiVersion: apps/v1
kind: Deployment
metadata:
  name: tabletopo
spec:
  selector:
    matchLabels: {app: tabletopo}
  template:
    metadata:
      labels: {app: tabletopo}
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8000"
    spec:
      # Kubernetes would otherwise set TABLETOPO_PORT and the like, after the service's name.
      enableServiceLinks: false
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 40
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: tabletopo
          image: tabletopo
          ports:
            - {name: http, containerPort: 8000}
          envFrom:
            - configMapRef: {name: tabletopo}
          resources:
            requests: {cpu: 500m, memory: 512Mi}
            limits: {cpu: "2", memory: 2Gi}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            failureThreshold: 90
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            # Longer than the wait for a silent Redis, which must not take a pod out of service.
            timeoutSeconds: 4
          lifecycle:
            preStop:
              exec: {command: [sleep, "5"]}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: tmp, emptyDir: {}}
---
apiVersion: v1
kind: Service
metadata:
  name: tabletopo
spec:
  selector: {app: tabletopo}
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: tabletopo
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: tabletopo}
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 80}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: tabletopo
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: tabletopo}
