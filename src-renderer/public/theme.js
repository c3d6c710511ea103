// A module runs after the first paint, which in a browser would have the system's colours. See app/appearance.ts.
if (!window.loom) {
  const chosen = /light|dark/.exec(localStorage.getItem('loom-theme') ?? '')
  if (chosen) document.documentElement.dataset.theme = chosen[0]
}
