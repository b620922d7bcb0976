export const OPEN_IMAGE = 'registry.lab.test/shop/app:1.4.2';
export const PRIVATE = { image: 'private.lab.test/shop/app:1.4.2', imagePullPolicy: 'Always' };
/** It needs 60 MB to start, and may use 32 MiB. */
export const HUNGRY = {
  command: ['sh', '-c', 'dd if=/dev/zero of=/dev/null bs=60M count=1 || exit; exec /app/server'],
  resources: { limits: { memory: '32Mi' } },
  readinessProbe: { httpGet: { path: '/healthz', port: 8080 }, periodSeconds: 1 },
};

export const object = (apiVersion, kind, namespace, name, rest = {}) => ({
  apiVersion,
  kind,
  ...rest,
  metadata: { namespace, name, ...rest.metadata },
});

const template = (name, container, pod) => ({
  metadata: { labels: { app: name } },
  spec: {
    terminationGracePeriodSeconds: 1,
    containers: [{ name: 'app', image: OPEN_IMAGE, ...container }],
    ...pod,
  },
});

export const workload = (
  kind,
  namespace,
  name,
  { container = {}, pod = {}, spec = {}, metadata = {} } = {},
) =>
  object('apps/v1', kind, namespace, name, {
    metadata,
    spec: { selector: { matchLabels: { app: name } }, template: template(name, container, pod), ...spec },
  });

export const job = (namespace, name, { container = {}, pod = {}, spec = {} } = {}) =>
  object('batch/v1', 'Job', namespace, name, {
    spec: { template: template(name, container, { restartPolicy: 'Never', ...pod }), ...spec },
  });

/** It runs only when a test says so. */
export const cronJob = (namespace, name, options) =>
  object('batch/v1', 'CronJob', namespace, name, {
    spec: { schedule: '0 0 29 2 *', jobTemplate: { spec: job(namespace, name, options).spec } },
  });

export const serviceAccount = (namespace, name, secrets = []) =>
  object('v1', 'ServiceAccount', namespace, name, { imagePullSecrets: secrets.map((name) => ({ name })) });
