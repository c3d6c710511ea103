import './client/jitless'
import './ui/controls.css'
import './ui/preferences.css'
import { createRoot } from 'react-dom/client'
import { App } from './app/app'
import { start } from './app/start'

const root = document.getElementById('root')
if (!root) throw new Error('The page has no root element.')
start()
createRoot(root).render(<App />)
