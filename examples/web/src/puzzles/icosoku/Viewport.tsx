import { effect, useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { Button } from "../../ui/Button";
import {
  builtFace,
  chosenFace,
  chosenPeg,
  game,
  inksOf,
  lookAt,
  pressFace,
  pressPeg,
} from "./game";
import { Net } from "./Net";
import { faceCentre } from "./scene/geometry";
import { buildModel } from "./scene/model";
import { Stage } from "./scene/stage";
import { colours, QUALITIES, settings } from "./settings";
import { FACES } from "./toy";

const CLICK_PIXELS = 6;
const KEY_ANGLE = 0.25;

const KEYS: Readonly<Record<string, (stage: Stage) => void>> = {
  ArrowLeft: (stage) => stage.turn(-KEY_ANGLE, 0),
  ArrowRight: (stage) => stage.turn(KEY_ANGLE, 0),
  ArrowUp: (stage) => stage.turn(0, -KEY_ANGLE),
  ArrowDown: (stage) => stage.turn(0, KEY_ANGLE),
  "+": (stage) => stage.zoom(1.15),
  "-": (stage) => stage.zoom(1 / 1.15),
};

/** The toy in 3D. Whatever a click on it does can be done with the controls below it too. */
export function Viewport() {
  const canvas = useRef<HTMLCanvasElement>(null);
  const pressed = useRef({ x: 0, y: 0 });
  const stage = useSignal<Stage | null>(null);
  const unsupported = useSignal(false);

  useEffect(() => {
    try {
      stage.value = canvas.current && new Stage(canvas.current);
    } catch {
      unsupported.value = true;
    }
    return stage.value ? connect(stage.value) : undefined;
  }, [stage, unsupported]);

  function onClick(event: MouseEvent) {
    if (Math.hypot(event.x - pressed.current.x, event.y - pressed.current.y) > CLICK_PIXELS) return;
    const part = stage.value?.partAt(event);
    if (!part) game.hand.value = null;
    else if ("face" in part) pressFace(part.face);
    else pressPeg(part.vertex);
  }

  function onKeyDown(event: KeyboardEvent) {
    const action = KEYS[event.key];
    if (!action || !stage.value || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action(stage.value);
  }

  if (unsupported.value) {
    return (
      <div class="viewport flat">
        <Net position={game.visible.value} inPlay />
        <p class="small">This browser cannot draw in 3D, so here is the toy unfolded.</p>
      </div>
    );
  }
  return (
    <div class="viewport">
      <canvas
        ref={canvas}
        tabindex={0}
        aria-label="The toy in 3D. Arrow keys turn it; plus and minus zoom."
        onPointerDown={({ x, y }) => {
          pressed.current = { x, y };
        }}
        onClick={onClick}
        onKeyDown={onKeyDown}
      />
      <Button onClick={() => stage.value?.resetView()}>Reset view</Button>
    </div>
  );
}

/** Keeps the stage in step with the game and the settings, until the returned function is called. */
function connect(stage: Stage): () => void {
  const effects = [
    effect(() => stage.show(currentModel())),
    effect(() => stage.setResolution(QUALITIES[settings.quality.value].resolution)),
    effect(() => stage.setSpinning(settings.spin.value)),
    effect(() => {
      if (lookAt.value) stage.lookFrom(faceCentre(lookAt.value.face));
    }),
    effect(() => {
      if (builtFace.value !== null) stage.lookFrom(faceCentre(builtFace.value));
    }),
  ];
  return () => {
    for (const dispose of effects) dispose();
    stage.dispose();
  };
}

function currentModel() {
  return buildModel(game.visible.value, {
    inks: FACES.map((_, face) => inksOf(face)),
    chosenFace: chosenFace.value,
    chosenPeg: chosenPeg.value,
    colours: { body: colours.Body.value, pegs: colours.Pegs.value },
    letters: settings.letters.value,
    wireframe: settings.wireframe.value,
    segments: QUALITIES[settings.quality.value].segments,
  });
}
