import assert from "node:assert/strict";
import { describeInBrowsers } from "./support/browsers.js";

// Video.js can ignore a play() call while it is setting its source.
const PLAY_VIDEO_JS =
  "while (player.paused()) { player.play(); await sleep(200) } player.playbackRate(2)";

/** The recipes in docs/players.md. Each plays a 6 s video at double speed. */
const RECIPES = {
  "Video.js, which wraps the video after the element has found it": `
    addVideo("6s", { class: "video-js" });
    addProgress({ media: "video" });
    await import("/node_modules/video.js/dist/video.min.js");
    const player = videojs("video");
    ${PLAY_VIDEO_JS}`,
  "Video.js, whose wrapper exists before the element": `
    await import("/node_modules/video.js/dist/video.min.js");
    const player = videojs(addVideo("6s", { class: "video-js" }));
    addProgress({ media: "video" });
    ${PLAY_VIDEO_JS}`,
  "Video.js, from code": `
    await import("/node_modules/video.js/dist/video.min.js");
    const player = videojs(addElement("video-js", {}), { sources: [{ src: "/media/6s.webm" }] });
    startMediaTracker(player.el());
    ${PLAY_VIDEO_JS}`,
  "hls.js": `
    const { default: Hls } = await import("/node_modules/hls.js/dist/hls.mjs");
    addProgress({ media: "video" });
    const hls = new Hls();
    hls.loadSource("/media/6s.m3u8");
    hls.attachMedia(addElement("video", { id: "video" }));
    await new Promise((resolve) => video.addEventListener("canplay", resolve));
    video.playbackRate = 2;
    await video.play()`,
  "<youtube-video>, with a stub of YouTube's API": `
    addElement("youtube-video", { id: "video", src: "https://www.youtube.com/watch?v=00000000000" });
    addProgress({ media: "video" });
    await import("/youtube.js");
    await import("/node_modules/youtube-video-element/dist/youtube-video-element.js");
    video.playbackRate = 2;
    await video.play()`,
  "<vimeo-video>, with a stub of Vimeo's API": `
    addElement("vimeo-video", { id: "video", src: "https://vimeo.com/0" });
    addProgress({ media: "video" });
    await import("/node_modules/vimeo-video-element/dist/vimeo-video-element.js");
    await video.loadComplete;
    video.playbackRate = 2;
    await video.play()`,
  "a custom player with only the required properties": `
    const startedAt = Date.now();
    startMediaTracker(new (class extends EventTarget {
      duration = 6;
      playbackRate = 2;
      get currentTime() { return Math.min((Date.now() - startedAt) / 500, 6) }
      get paused() { return this.currentTime === 6 }
    })())`,
};

describeInBrowsers((test) => {
  for (const [name, recipe] of Object.entries(RECIPES)) {
    test(`completes a video task in ${name}`, async (fixture) => {
      const tab = await fixture.openVideoPage({ duration_seconds: 6 });
      await tab.execute(recipe);
      await tab.waitUntil("events.done.length");

      assert.equal((await fixture.getTaskProgress()).parts.spans.length, 1);
    });
  }

  test("throws immediately if the argument is not a player", async (fixture) => {
    const tab = await fixture.openVideoPage();

    await assert.rejects(tab.execute("startMediaTracker(null)"), /needs a <video>/);
  });

  for (const name of Object.keys(RECIPES).filter((recipe) => recipe.includes("a stub of"))) {
    test(`pauses during buffering, and leaves no gap, in ${name}`, async (fixture) => {
      const tab = await fixture.openVideoPage({ duration_seconds: 6, need_percent: 100 });
      await tab.execute(RECIPES[name]);
      await tab.waitUntil("getState(progressBar) === 'counting' && video.currentTime > 1");
      await tab.execute("setBuffering(true)");

      await tab.waitUntil("progressBar.tracker.paused === 'stalled'");
      await tab.execute("await setBuffering(false)");
      await tab.waitUntil("getState(progressBar) === 'done'");
    });
  }

  test("credits all of a Vimeo video whose rounded position stops short of its duration", async (fixture) => {
    const tab = await fixture.openVideoPage({
      duration_seconds: 62,
      need_percent: 100,
      max_rate: 16,
    });
    await tab.execute(`window.vimeoDuration = 61.853;
      addElement("vimeo-video", { id: "video", src: "https://vimeo.com/0" });
      await import("/node_modules/vimeo-video-element/dist/vimeo-video-element.js");
      await video.loadComplete;
      startMediaTracker(video);
      video.playbackRate = 15;
      await sleep(100);
      await video.play()`);
    await tab.waitUntil("video.paused && video.currentTime === 61.85");

    assert.equal(await tab.evaluate("tracker.parts.at(-1).to"), 62_000);
  });
});
