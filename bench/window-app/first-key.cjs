// Asks for a key as soon as a message box has the focus. Says when that key is painted, and when the session is.
const { ipcRenderer } = require('electron')

/**
 * @param {'key' | 'session'} what
 * @returns {void}
 */
function tellOncePainted(what) {
  const painted = new MessageChannel()
  painted.port1.onmessage = () => {
    const drawnAt = performance.now()
    // The first frame takes longest to reach the screen, and the empty window's time includes that.
    new PerformanceObserver((list) => {
      const [first] = list.getEntriesByName('first-contentful-paint')
      if (first)
        ipcRenderer.send(`bench:${what}`, performance.timeOrigin + Math.max(drawnAt, first.startTime))
    }).observe({ type: 'paint', buffered: true })
  }
  painted.port2.postMessage(null)
}

/** @returns {void} */
function awaitSession() {
  if (document.querySelector('.reply strong')) tellOncePainted('session')
  else requestAnimationFrame(awaitSession)
}

addEventListener('focusin', ({ target }) => {
  if (!(target instanceof HTMLTextAreaElement)) return
  ipcRenderer.send('bench:focused')
  if (target.id === 'composer') awaitSession()
})
addEventListener('input', () => requestAnimationFrame(() => tellOncePainted('key')), { once: true })
