// A test taps faster than any finger, so a page's guards against slips would keep it waiting a second for each tap.
// This hurries the page's clock, except while `window.unhurried` is set.
(() => {
  const [now, later, ask] = [performance.now.bind(performance), setTimeout.bind(window), fetch.bind(window)];
  let skipped = 0;
  let drawn;
  performance.now = () => now() + (skipped += window.unhurried ? 0 : 1000);
  window.setTimeout = (work, ms, ...rest) => later(work, window.unhurried || ms > 1000 ? ms : ms / 20, ...rest);

  // In place of that wait, a tap ends when the page has drawn what came of it.
  window.fetch = async (url, options) => {
    if (url.startsWith("/state")) drawn = url.split("after=")[1];
    const response = await ask(url, options);
    for (let tries = 0; url === "/act" && response.ok && !window.unhurried && tries < 50; tries++) {
      const { revision } = await (await ask("/state?after=")).json();
      if (`${revision}` === drawn) break;
      await new Promise((resolve) => later(resolve, 10));
    }
    return response;
  };
})();
