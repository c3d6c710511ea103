// Loaded ahead of a reference server, which would listen on every address. Prints the port that it got.
import { Server } from 'node:net'

const { listen } = Server.prototype
Object.assign(Server.prototype, {
  /**
   * @this {Server}
   * @param {string} port
   */
  listen(port) {
    this.on('listening', () => console.log(JSON.stringify(this.address())))
    return listen.call(this, { port: Number(port), host: '127.0.0.1' })
  },
})
