import { useRef } from "preact/hooks";

const MS_OF_A_DOUBLE_TAP = 300;

/** Tells the second half of a double tap, which would land on whatever the first has uncovered. */
export function useDoubleTaps(): (place: string) => boolean {
  const last = useRef({ place: "", time: 0 });
  return (place) => {
    const time = performance.now();
    if (place === last.current.place && time - last.current.time < MS_OF_A_DOUBLE_TAP) return true;
    last.current = { place, time };
    return false;
  };
}
