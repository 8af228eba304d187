// A stub of Vimeo's player library for the real <vimeo-video>. It plays a local clip, which it
// presents as a video of `window.vimeoDuration` seconds if that is set.
export default class Player {
  #video = Object.assign(new Audio("/media/6s.webm"), { muted: true });
  #isBuffering = false;

  constructor() {
    window.setBuffering = (isBuffering) => {
      this.#isBuffering = isBuffering;
      if (!isBuffering) return this.#video.play();
      this.#video.pause();
      this.#video.dispatchEvent(new Event("bufferstart"));
    };
  }

  get #duration() {
    return window.vimeoDuration ?? this.#video.duration;
  }

  on(type, listener) {
    const video = this.#video;
    video.addEventListener(type === "loaded" ? "loadedmetadata" : type, () => {
      if (type === "pause" && this.#isBuffering) return;
      listener({
        seconds: (video.currentTime / video.duration) * this.#duration,
        duration: this.#duration,
        playbackRate: (video.playbackRate / video.duration) * this.#duration,
      });
    });
  }

  off = () => {};
  ready = async () => {};
  play = () => this.#video.play();
  setPlaybackRate = async (rate) => {
    this.#video.playbackRate = (rate / this.#duration) * this.#video.duration;
  };
  getDuration = async () => this.#duration;
  getMuted = async () => true;
  getVolume = async () => 1;
  getTextTracks = async () => [];
}
