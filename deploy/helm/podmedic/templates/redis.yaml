{{- if not .Values.redis.existingSecret }}
{{- $name := printf "%s-redis" (include "podmedic.name" .) }}
{{- $redis := .Values.redis.bundled -}}
apiVersion: apps/v1
kind: StatefulSet
metadata: {{- include "podmedic.redisMetadata" . | nindent 2 }}
spec:
  serviceName: {{ $name }}
  selector:
    matchLabels: {{- include "podmedic.redisSelector" . | nindent 6 }}
  template:
    metadata:
      labels: {{- include "podmedic.redisSelector" . | nindent 8 }}
    spec:
      {{- include "podmedic.sharedPodSpec" . | nindent 6 }}
      automountServiceAccountToken: false
      containers:
        - name: redis
          image: {{ $redis.image | quote }}
          command: [redis-server]
          args:
            - --requirepass
            - $(REDIS_PASSWORD)
            - --dir
            - /data
            - --appendonly
            - "yes"
            - --maxmemory
            - {{ $redis.maxMemory }}
            - --maxmemory-policy
            - noeviction
          securityContext: {{- include "podmedic.containerSecurity" . | nindent 12 }}
          env:
            - {{ include "podmedic.redisPassword" . | indent 14 | trim }}
          ports:
            - { name: redis, containerPort: 6379 }
          readinessProbe:
            tcpSocket: { port: redis }
            periodSeconds: 2
          resources: {{- toYaml $redis.resources | nindent 12 }}
          volumeMounts:
            - { name: data, mountPath: /data }
  volumeClaimTemplates:
    - metadata: { name: data }
      spec:
        accessModes: [ReadWriteOnce]
        {{- with $redis.storageClass }}
        storageClassName: {{ quote . }}
        {{- end }}
        resources:
          requests: { storage: {{ $redis.storage | quote }} }
---
apiVersion: v1
kind: Service
metadata: {{- include "podmedic.redisMetadata" . | nindent 2 }}
spec:
  selector: {{- include "podmedic.redisSelector" . | nindent 4 }}
  ports:
    - { name: redis, port: 6379, targetPort: redis }
{{- if not $redis.passwordSecret }}
---
apiVersion: v1
kind: Secret
metadata: {{- include "podmedic.redisMetadata" . | nindent 2 }}
data:
  REDIS_PASSWORD: {{ lookup "v1" "Secret" .Release.Namespace $name | dig "data" "REDIS_PASSWORD" (randAlphaNum 32 | b64enc) }}
{{- end }}
{{- end }}
