// Forwards the server's output, replacing each progress end with a kind of the same length.
process.stdin.setEncoding('latin1').on('data', (text) => {
  process.stdout.write(text.replaceAll('{"kind":"end"}', '{"kind":"nil"}'), 'latin1');
});
