import type { Reason } from './reason.js';

/** Who provides a resource type that the cluster does not serve. */
export const RESOURCE_TYPES: Reason[] = [
  {
    when: /PodSecurityPolic|v1beta1\W.{0,9}(?:PodDisruptionBudget|CronJob|EndpointSlice)|(?:policy|batch)\/v1beta1/,
    example: 'no matches for kind "CronJob" in version "batch/v1beta1"',
    advice:
      'Kubernetes removed that API version in 1.25. Upgrade the app to a release that uses its successor.',
  },
  {
    when: /"(?:Deployment|DaemonSet|StatefulSet|ReplicaSet)" in version "(?:extensions|apps)\/v1beta/,
    example: 'no matches for kind "Deployment" in version "extensions/v1beta1"',
    advice: 'Kubernetes removed that API version in 1.16. Use `apps/v1`, which also needs a `spec.selector`.',
  },
  {
    when: /v1beta1\.(?:Ingress|CustomResourceDefinition)|ingresses\.extensions|extensions\/v1beta1/,
    example: 'could not find the requested resource (get ingresses.extensions)',
    advice:
      'Kubernetes removed that API version in 1.22. Upgrade the app to a release that uses its successor.',
  },
  {
    when: /(?<![\w.])(?:networking|apiextensions|admissionregistration|rbac\.authorization|certificates)\.k8s\.io\/v1beta1/,
    example: 'no matches for kind "Ingress" in version "networking.k8s.io/v1beta1"',
    advice: 'Kubernetes removed that API version in 1.22. Upgrade the app to a release that uses `v1`.',
  },
  {
    when: /in version "(?:(?:admissionregistration|apiextensions|networking|discovery|coordination|storage)\.k8s\.io|policy|batch|autoscaling)\/v[12]"/,
    example: 'no matches for kind "Ingress" in version "networking.k8s.io/v1"',
    advice:
      "That API group is built into Kubernetes, so no CRD is missing. Either the cluster is older than this manifest needs, or the kind is not of that group. Compare the cluster's version with the one that the app requires.",
  },
  {
    when: /v2beta[12]/,
    example: 'no matches for kind "HorizontalPodAutoscaler" in version "autoscaling/v2beta2"',
    advice: 'Kubernetes removed the beta versions of that API by 1.26. Use `autoscaling/v2`.',
  },
  {
    when: /\bv1\.(?:(?:Validating|Mutating)WebhookConfiguration|CustomResourceDefinition|Ingress(?:Class)?|CronJob|PodDisruptionBudget|EndpointSlice|Lease|CSI(?:Node|Driver|StorageCapacity))\b/,
    example: 'Failed to list *v1.CronJob: the server could not find the requested resource',
    advice:
      'That type is built into Kubernetes, so no CRD is missing: the cluster is older than this version of the app needs. Upgrade the cluster, or use an older release of the app.',
  },
  {
    when: /kustomize\.config\.k8s\.io/,
    example: 'no matches for kind "Kustomization" in version "kustomize.config.k8s.io/v1beta1"',
    advice:
      'That file is input for Kustomize, and no CRD exists for it. Apply its folder with `kubectl apply -k`, not `-f`.',
  },
  {
    when: /monitoring\.coreos\.com/,
    example: 'no matches for kind "ServiceMonitor" in version "monitoring.coreos.com/v1"',
    advice:
      'That type comes with the Prometheus Operator. Install its CRDs first, or turn off the option that creates monitors and rules.',
  },
  {
    when: /cert-manager\.io/,
    example: 'no matches for kind "Certificate" in version "cert-manager.io/v1"',
    advice:
      'That type comes with cert-manager, whose chart leaves its CRDs out unless `crds.enabled` is set. Install it with them first. Current releases serve only `v1`.',
  },
  {
    when: /gateway\.networking\.k8s\.io/,
    example: 'no matches for kind "HTTPRoute" in version "gateway.networking.k8s.io/v1"',
    advice:
      'The Gateway API is not built in. Install its CRDs, in the release and channel (standard or experimental) that the app asks for.',
  },
  {
    when: /snapshot\.storage\.k8s\.io|\.VolumeSnapshot/,
    example: 'failed to list *v1.VolumeSnapshotClass',
    advice:
      "Volume snapshots are not built in. Install the CRDs and controller of external-snapshotter, or turn the driver's snapshotter off.",
  },
  {
    when: /\.openshift\.io/,
    example: 'no matches for kind "Route" in version "route.openshift.io/v1"',
    advice:
      'That type exists only on OpenShift. Turn off the option that uses it, or use the manifests for plain Kubernetes.',
  },
  {
    when: /metrics\.k8s\.io/,
    example: 'could not find the requested resource (get pods.metrics.k8s.io)',
    advice:
      'That API is no CRD: metrics-server provides it, or an adapter for custom and external metrics. Install the one that is missing.',
  },
  {
    when: /unable to build kubernetes objects/,
    example: 'unable to build kubernetes objects from release manifest: no matches for kind "Cache"',
    advice:
      "Helm checks every object before it installs any, so a CRD among the same chart's templates comes too late. Install the operator or its CRDs first, as a step of their own.",
  },
  {
    when: /unable to recognize "|resource mapping not found/,
    example: 'unable to recognize "cache.yaml": no matches for kind "Cache"',
    advice:
      'This object was not created. Install the operator or its CRDs first, and then apply it again. If they are installed, compare its `apiVersion` with what the cluster serves.',
  },
  {
    when: /Unstructured|PartialObjectMetadata/,
    example: 'failed to list *unstructured.Unstructured: the server could not find the requested resource',
    advice:
      "I can't tell which type that is. Usually a CRD was deleted or lost a version while the app was watching it, which a restart clears. If it stays, install the CRDs that go with this version of the app.",
  },
];
