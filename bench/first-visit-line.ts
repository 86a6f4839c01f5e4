import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

const BYTES_PER_MILLISECOND = 50_000 / 8;
const ROUND_TRIP = 40;
/** A new connection costs a round trip for TCP and another for TLS. */
const HANDSHAKE = 2 * ROUND_TRIP;
/** Connections take turns on the line in pieces of this size. */
const PIECE_BYTES = 32_768;

const until = (time: number): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, time - performance.now()));

/**
 * A 50 Mbit/s line with 40 ms of latency, in front of a local port. The browser's own throttling would
 * leave out its workers, which fetch nearly everything.
 */
export class Line {
  /** Delivered to the browser, headers included. */
  bytes = 0;
  private freeAt = 0;
  private readonly server = createServer({ noDelay: true }, (browser) => this.join(browser));

  constructor(private readonly port: number) {}

  /** Gives the origin to visit. */
  async listen(): Promise<string> {
    await once(this.server.listen(0, '127.0.0.1').unref(), 'listening');
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  private join(browser: Socket): void {
    const host = connect({ port: this.port, host: '127.0.0.1', noDelay: true });
    const openAt = performance.now() + HANDSHAKE;
    const hangUp = (): void => void [browser, host].map((socket) => socket.destroy());
    browser.on('error', hangUp).on('close', hangUp);
    // The whole round trip is charged to the request.
    browser.on('data', (request) =>
      until(Math.max(openAt, performance.now()) + ROUND_TRIP).then(() => host.write(request)),
    );
    this.carry(host, browser).then(() => browser.end(), hangUp);
  }

  private async carry(host: Socket, browser: Socket): Promise<void> {
    for await (const chunk of host as AsyncIterable<Buffer>) {
      for (let at = 0; at < chunk.length; at += PIECE_BYTES) {
        const piece = chunk.subarray(at, at + PIECE_BYTES);
        // A timer fires a little late, which the line should not pay for.
        this.freeAt = Math.max(this.freeAt, performance.now() - 2) + piece.length / BYTES_PER_MILLISECOND;
        await until(this.freeAt);
        this.bytes += piece.length;
        browser.write(piece);
      }
    }
  }
}
