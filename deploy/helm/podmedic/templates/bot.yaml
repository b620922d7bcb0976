{{- $name := include "podmedic.name" . -}}
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "podmedic.metadata" . | nindent 2 }}
spec:
  replicas: {{ .Values.replicas }}
  # Slack allows an app ten sockets, so add one pod at a time.
  strategy:
    rollingUpdate: { maxSurge: 1, maxUnavailable: 0 }
  selector:
    matchLabels: {{- include "podmedic.botSelector" . | nindent 6 }}
  template:
    metadata:
      labels: {{- include "podmedic.botSelector" . | nindent 8 }}
      annotations:
        checksum/config: {{ include (print .Template.BasePath "/config.yaml") . | sha256sum }}
        {{- with .Values.podAnnotations }}{{ toYaml . | nindent 8 }}{{ end }}
    spec:
      {{- include "podmedic.sharedPodSpec" . | nindent 6 }}
      serviceAccountName: {{ $name }}
      automountServiceAccountToken: {{ not (empty (include "podmedic.inCluster" .)) }}
      terminationGracePeriodSeconds: 45
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "podmedic.botSelector" . | nindent 14 }}
      containers:
        - name: podmedic
          image: {{ printf "%s:%s" .Values.image.repository (.Values.image.tag | default .Chart.AppVersion) | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args: [serve]
          securityContext: {{- include "podmedic.containerSecurity" . | nindent 12 }}
          envFrom:
            - secretRef: { name: {{ .Values.slack.existingSecret | quote }} }
          env:
            - { name: PORT, value: "8080" }
            - { name: PODMEDIC_CONFIG, value: /etc/podmedic/config.yaml }
            {{- if .Values.redis.existingSecret }}
            - name: REDIS_URL
              valueFrom:
                secretKeyRef: { name: {{ .Values.redis.existingSecret | quote }}, key: REDIS_URL }
            {{- else }}
            - {{ include "podmedic.redisPassword" . | indent 14 | trim }}
            - name: REDIS_URL
              value: redis://:$(REDIS_PASSWORD)@{{ $name }}-redis:6379
            {{- end }}
            {{- with .Values.extraEnv }}{{ toYaml . | nindent 12 }}{{ end }}
          ports:
            - { name: http, containerPort: 8080 }
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
          resources: {{- toYaml .Values.resources | nindent 12 }}
          volumeMounts:
            - { name: config, mountPath: /etc/podmedic, readOnly: true }
            - { name: tmp, mountPath: /tmp }
            {{- with .Values.extraVolumeMounts }}{{ toYaml . | nindent 12 }}{{ end }}
      volumes:
        - { name: config, configMap: { name: {{ $name }} } }
        - { name: tmp, emptyDir: { sizeLimit: 64Mi } }
        {{- with .Values.extraVolumes }}{{ toYaml . | nindent 8 }}{{ end }}
---
apiVersion: v1
kind: ServiceAccount
metadata: {{- include "podmedic.metadata" . | nindent 2 }}
  {{- with .Values.serviceAccount.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
---
apiVersion: v1
kind: Service
metadata: {{- include "podmedic.metadata" . | nindent 2 }}
    app.kubernetes.io/component: bot
spec:
  selector: {{- include "podmedic.botSelector" . | nindent 4 }}
  ports:
    - { name: http, port: 8080, targetPort: http }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "podmedic.metadata" . | nindent 2 }}
spec:
  maxUnavailable: 1
  # A pod is not ready while Slack or Redis is away, and that must not block a drain.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "podmedic.botSelector" . | nindent 6 }}
{{- if .Values.serviceMonitor.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata: {{- include "podmedic.metadata" . | nindent 2 }}
    {{- with .Values.serviceMonitor.labels }}{{ toYaml . | nindent 4 }}{{ end }}
spec:
  selector:
    matchLabels: {{- include "podmedic.botSelector" . | nindent 6 }}
  endpoints:
    - { port: http, path: /metrics }
{{- end }}
