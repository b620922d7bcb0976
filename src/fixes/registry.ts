import { matchesGlob } from '../reference/glob.js';

const DOCKER_HUB = 'docker.io';

/** `host[:port]/path` with no tag or digest, and with Docker Hub's defaults filled in. */
export function repositoryOf(image: string): string {
  const name = image.replace(/@.*$/, '').replace(/:[^/:]*$/, '');
  const [first = '', ...rest] = name.split('/');
  if (!rest.length) return `${DOCKER_HUB}/library/${name}`;
  if (first === 'index.docker.io') return [DOCKER_HUB, ...rest].join('/');
  return /[.:]/.test(first) || first === 'localhost' ? name : `${DOCKER_HUB}/${name}`;
}

export function registryOf(image: string): string {
  return repositoryOf(image).split('/')[0] ?? '';
}

function parts(location: string): { labels: string[]; port: string; path: string } {
  const [address = '', ...path] = location.split('/');
  const [host = '', port = ''] = address.toLowerCase().split(':');
  return { labels: host.replace(/^index\.docker\.io$/, DOCKER_HUB).split('.'), port, path: path.join('/') };
}

/** Whether kubelet would use the credentials under this key of a Docker config for the image. */
export function keyCovers(key: string, image: string): boolean {
  const wanted = parts(repositoryOf(image));
  const { labels, port, path } = parts(key.replace(/^https?:\/\//, ''));
  return (
    port === wanted.port &&
    labels.length === wanted.labels.length &&
    labels.every((label, at) => matchesGlob(label, wanted.labels[at] ?? '')) &&
    wanted.path.startsWith(path.replace(/^v[12]\//, ''))
  );
}
