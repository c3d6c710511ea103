// Stands in for a web browser: a window with no preload and nothing of Loom's.
const { app, BrowserWindow } = require('electron')

app.setPath('userData', String(process.env.BROWSER_PROFILE))
void app.whenReady().then(() => new BrowserWindow({ width: 1280, height: 820 }).loadURL('about:blank'))
