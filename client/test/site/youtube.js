// A stub of YouTube's IFrame API for the real <youtube-video>. It plays a local clip.
const PlayerState = { ENDED: 0, PLAYING: 1, PAUSED: 2, BUFFERING: 3 };

class Player {
  #video = Object.assign(new Audio("/media/6s.webm"), { muted: true });

  #isBuffering = false;

  constructor(_frame, { events }) {
    window.setBuffering = (isBuffering) => {
      this.#isBuffering = isBuffering;
      return isBuffering ? this.#video.pause() : this.#video.play();
    };
    this.#video.addEventListener("canplaythrough", events.onReady, { once: true });
  }

  addEventListener(type, listener) {
    const notifyListener = () => listener({ data: this.getPlayerState() });
    const mediaEvents = {
      onStateChange: ["playing", "pause"],
      onPlaybackRateChange: ["ratechange"],
    };
    for (const mediaEvent of mediaEvents[type] ?? [])
      this.#video.addEventListener(mediaEvent, notifyListener);
  }

  getPlayerState() {
    if (this.#isBuffering) return PlayerState.BUFFERING;
    if (this.#video.ended) return PlayerState.ENDED;
    return this.#video.paused ? PlayerState.PAUSED : PlayerState.PLAYING;
  }

  playVideo = () => this.#video.play();
  getCurrentTime = () => this.#video.currentTime;
  getDuration = () => this.#video.duration;
  getPlaybackRate = () => this.#video.playbackRate;
  setPlaybackRate = (playbackRate) => Object.assign(this.#video, { playbackRate });
  getVideoLoadedFraction = () => 1;
  getOption = () => [];
}

window.YT = { Player, PlayerState };
