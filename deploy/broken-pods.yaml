# Workloads that fail on purpose, for a throwaway cluster such as kind or minikube. See docs/demo.md.
apiVersion: v1
kind: Namespace
metadata:
  name: podmedic-demo
---
# Needs about 50 MB and may use 32 MiB. A higher memory limit cures it.
apiVersion: apps/v1
kind: Deployment
metadata: { name: thumbnails, namespace: podmedic-demo }
spec:
  selector: { matchLabels: { app: thumbnails } }
  template:
    metadata: { labels: { app: thumbnails } }
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: thumbnails
          image: busybox:1.37
          command:
            - sh
            - -c
            - |
              echo "loading the image cache"
              dd if=/dev/zero of=/dev/null bs=48M count=1 2>/dev/null || exit
              echo "ready"
              exec sleep 86400
          resources: { limits: { memory: 32Mi } }
---
# Healthy, so that it can be restarted on request, or broken with a bad rollout and rolled back.
apiVersion: apps/v1
kind: Deployment
metadata: { name: gateway, namespace: podmedic-demo }
spec:
  selector: { matchLabels: { app: gateway } }
  template:
    metadata: { labels: { app: gateway } }
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: gateway
          image: busybox:1.37
          command: [sh, -c, 'mkdir -p /tmp/www; echo ok >/tmp/www/healthz; exec httpd -f -p 8080 -h /tmp/www']
          ports: [{ containerPort: 8080 }]
          readinessProbe: { httpGet: { path: /healthz, port: 8080 }, periodSeconds: 2 }
---
# Reads a Secret that nobody made. No button can cure that, so the reply gives the command.
apiVersion: apps/v1
kind: Deployment
metadata: { name: mailer, namespace: podmedic-demo }
spec:
  selector: { matchLabels: { app: mailer } }
  template:
    metadata: { labels: { app: mailer } }
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: mailer
          image: busybox:1.37
          command: [sleep, '86400']
          envFrom: [{ secretRef: { name: smtp } }]
---
# Asks for more CPU than any node has.
apiVersion: apps/v1
kind: Deployment
metadata: { name: encoder, namespace: podmedic-demo }
spec:
  selector: { matchLabels: { app: encoder } }
  template:
    metadata: { labels: { app: encoder } }
    spec:
      containers:
        - name: encoder
          image: busybox:1.37
          command: [sleep, '86400']
          resources: { requests: { cpu: '500' } }
