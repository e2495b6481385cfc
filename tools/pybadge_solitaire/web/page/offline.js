/** Installs the service worker, and moves to a new version when that would disturb nobody. */

/** @param {() => boolean} inUse */
export async function keepOffline(inUse) {
  const workers = navigator.serviceWorker; // only on HTTPS or loopback
  if (!workers) return;
  let installed = Boolean(workers.controller);
  let outdated = false;
  workers.addEventListener("controllerchange", () => {
    outdated = installed;
    installed = true;
    if (outdated && !inUse()) location.reload();
  });
  const registration = await workers.register("service-worker.js");
  // An app on a home screen may never be loaded afresh.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) registration.update().catch(() => {});
  });
}
