# Push the image, name it under `images`, then: kubectl apply -k deploy/kubernetes
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - tabletopo.yaml
  - redis.yaml
images:
  - name: tabletopo
    newTag: 1.1.0
configMapGenerator:
  - name: tabletopo
    literals:
      - TABLETOPO_REDIS_URL=redis://tabletopo-redis:6379
      - TABLETOPO_PROCESSES=2
      # Name the ingress's network, or all clients count as one address. docs/operating.md says what it must do.
      - TABLETOPO_TRUSTED_PROXIES=
      - TABLETOPO_PUBLIC_URL=
