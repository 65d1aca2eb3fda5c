// How a request reaches the routes: here, over HTTP. The static site has its own file of this name.

/**
 * @param {string} route
 * @param {Blob | string | undefined} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response>}
 */
export async function send(route, body, signal) {
  const options = body ? { method: "POST", body, signal } : { signal };
  return fetch(`api/${route}`, options).catch(() => {
    const large = body instanceof Blob ? " The file may be too large." : "";
    throw new Error(`The server does not answer. Is avoider serve still running?${large}`);
  });
}
