#!/usr/bin/env node
// Usage: helpdesk-reset DEFAULT_PORT

const port = process.env.PORT ?? process.argv[2];
try {
  const response = await fetch(`http://127.0.0.1:${port}/api/test-data/reset`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: '{}',
  });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
} catch (error) {
  console.error(`Could not reset the app on port ${port}: ${error.cause?.message ?? error.message}`);
  process.exitCode = 1;
}
