import '@fontsource-variable/inter/wght.css'
import '@fontsource-variable/jetbrains-mono/wght.css'
import './ui/tokens.css'
import './ui/base.css'
import './opening/opening.css'
import { showOpening } from './opening/opening'

void showOpening().finally(() => import('./main'))
