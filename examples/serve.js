// Serves the repository to this machine alone, and prints the address of the example that is named. Any static server will do as well.
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';

const server = createServer(sirv(fileURLToPath(new URL('..', import.meta.url)), { dev: true }));
server.listen(0, '127.0.0.1', () =>
  console.log(`http://127.0.0.1:${server.address().port}/examples/${process.argv[2]}/`),
);
