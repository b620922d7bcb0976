import type { Signature } from '../../signatures/signature.js';

export const LOGIN_NEEDED: Signature[] = [
  {
    source: 'kubectl',
    strength: 'exact',
    pattern: /You must be logged in to the server|Please enter Username:|Error from server \(Unauthorized\)/,
    example: [
      'error: You must be logged in to the server (Unauthorized)',
      'Please enter Username:',
      'Error from server (Unauthorized)',
    ],
  },
  {
    source: 'client-go',
    strength: 'exact',
    pattern:
      /getting credentials: (?:exec|decoding)|exec plugin: invalid apiVersion|[Nn]o Auth Provider found|auth plugin has been removed/,
    example: [
      'getting credentials: exec: executable aws failed with exit code 255',
      'exec plugin: invalid apiVersion',
      'no Auth Provider found for name "gcp"',
      'The gcp auth plugin has been removed',
    ],
  },
  {
    source: 'kubectl, Helm',
    strength: 'exact',
    pattern:
      /(?:memcache\.go:\d+\]|cluster unreachable|download openapi).{0,200}(?:provide credentials|Unauthorized)/,
    example: 'Kubernetes cluster unreachable: the server has asked for the client to provide credentials',
  },
  {
    source: 'kubectl',
    strength: 'exact',
    pattern:
      /Unable to connect to the server: (?:failed to refresh token|No valid id-token|error executing access token)|(?<! err=".{0,200})User "system:anonymous" cannot/,
    example: [
      'Unable to connect to the server: failed to refresh token',
      'User "system:anonymous" cannot get path "/"',
    ],
    notFor: ['"Sync failed" err="pods is forbidden: User "system:anonymous" cannot list pods"'],
  },
];

export const CLUSTER_UNREACHABLE: Signature[] = [
  {
    source: 'kubectl',
    strength: 'exact',
    pattern: /The connection to the server \S+ was refused|Unable to connect to the server: /,
    example: [
      'The connection to the server localhost:8080 was refused',
      'Unable to connect to the server: EOF',
    ],
  },
  {
    source: 'kubectl',
    strength: 'exact',
    pattern:
      /(?:memcache\.go:\d+\].{0,60}server API group list|unable to recognize "[^"]*"|failed to download openapi): Get /,
    example: [
      'memcache.go:265] couldn\'t get current server API group list: Get "https://10.0.0.4:6443/api": EOF',
      'unable to recognize "web.yaml": Get http://localhost:8080/api: EOF',
    ],
  },
  {
    source: 'kubectl',
    strength: 'exact',
    pattern:
      /current-context is not set|context "[^"]+" does not exist|context was not found for specified context|no context exists with|error loading config file "/,
    example: [
      'error: current-context is not set',
      'error: context "prod" does not exist',
      'context was not found for specified context: prod',
      'error: no context exists with the name: "prod"',
      'error: error loading config file "/home/dev/.kube/config"',
    ],
  },
  {
    source: 'Helm',
    strength: 'exact',
    pattern: /Kubernetes cluster unreachable/,
    example: 'Error: Kubernetes cluster unreachable',
  },
  {
    source: 'client-go',
    strength: 'exact',
    pattern:
      /^error: (?:invalid configuration: )?no configuration has been provided|open \S{0,200}\.kube\/config(?:\.lock)?: permission denied/i,
    example: [
      'error: no configuration has been provided, try setting KUBERNETES_MASTER environment variable',
      'open /home/dev/.kube/config: permission denied',
    ],
  },
];

/** Whatever kubectl was doing, it opens with `error: `, and the URL shows the API server. */
export const FAILED_API_CALL: Signature[] = [
  {
    source: 'kubectl',
    strength: 'exact',
    pattern: /^error: .{0,300}\bGet "?https?:\/\/[^\s/]{1,260}\/apis?[/?]\S{0,300}timeout=\S{1,9} dial tcp /,
    example:
      'error: discovery failed: Get "http://localhost:8080/apis/apps/v1?timeout=32s": dial tcp 127.0.0.1:8080',
    notFor: ['error: Get "http://orders:8080/api/v1/orders": dial tcp 10.0.0.4:8080: i/o timeout'],
  },
  {
    source: 'Helm',
    strength: 'exact',
    pattern:
      /^Error: .{0,100}\b(?:Get|Post) "?http:\/\/localhost:8080\/apis?\/\S{1,100}\/namespaces\/.{1,300} dial tcp /,
    example: 'Error: Get http://localhost:8080/api/v1/namespaces/shop/pods: dial tcp 127.0.0.1:8080',
    notFor: ['Error: Get http://localhost:8080/api/v1/orders: dial tcp 127.0.0.1:8080'],
  },
];

export const PERSON_FORBIDDEN: Signature[] = [
  {
    source: 'API server',
    strength: 'exact',
    pattern: /User "(?!system:|kubelet|kube-|kubernetes")[^"]{1,300}" cannot \w+ /,
    example: 'pods is forbidden: User "dev@example.com" cannot list resource "pods"',
    notFor: ['User "system:serviceaccount:shop:web" cannot list resource "pods"'],
  },
  {
    source: 'API server',
    strength: 'exact',
    pattern: /user "(?!system:)[^"]{1,300}" .{0,300}is attempting to grant RBAC permissions/,
    example: 'user "dev" (groups=["devs"]) is attempting to grant RBAC permissions not currently held',
  },
];

/** The API server refuses, and names no user. */
export const REQUEST_FORBIDDEN: Signature[] = [
  {
    source: 'kubectl',
    strength: 'generic',
    pattern: /^Error from server \(Forbidden\): (?!.{0,600}User "system:)/,
    example: 'Error from server (Forbidden): the server does not allow access to the requested resource',
    notFor: ['Error from server (Forbidden): User "system:serviceaccount:shop:web" cannot get pods'],
  },
];
