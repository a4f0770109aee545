// Plays each `.film`: its slider shows one of the `[data-frame]` sets, and hides the others.
// The review's download has this module inline, so it imports nothing.

const FRAME_MS = 900;

/** @param {Element} film */
function start(film) {
  const slider = film.querySelector("input");
  const button = film.querySelector("button");
  if (!slider || !button) return;
  const parts = film.querySelectorAll("[data-frame]");
  let timer = 0;

  /** @param {number} frame */
  const show = (frame) => {
    slider.value = String(frame);
    for (const part of parts) {
      part.toggleAttribute("hidden", part.getAttribute("data-frame") !== slider.value);
    }
  };
  const isAtEnd = () => slider.value === slider.max;
  const stop = () => {
    clearInterval(timer);
    timer = 0;
    button.textContent = "Play";
  };
  const play = () => {
    if (isAtEnd()) show(0);
    button.textContent = "Pause";
    timer = setInterval(() => {
      show(slider.valueAsNumber + 1);
      if (isAtEnd()) stop();
    }, FRAME_MS);
  };

  button.addEventListener("click", () => (timer ? stop() : play()));
  slider.addEventListener("input", () => {
    stop();
    show(slider.valueAsNumber);
  });
  // An address such as `#turn-5` opens the time-lapse at that turn.
  const follow = () => {
    const asked = film.id === "time-lapse" && /^#turn-(\d+)$/.exec(location.hash);
    if (!asked) return;
    stop();
    show(Number(asked[1]));
    film.scrollIntoView();
  };
  addEventListener("hashchange", follow);
  show(slider.valueAsNumber);
  follow();
}

for (const film of document.querySelectorAll(".film")) start(film);
