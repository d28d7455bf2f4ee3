export const RAD = Math.PI / 180;
export const DAY_S = 86400;

const J2000_MJD = 51544.5;
// In units of the speed of light.
const EARTH_SPEED = 9.935e-5;
const OBLIQUITY_DEG = 23.4392911;
// The north Galactic pole, and the Galactic longitude of the celestial one, in J2000.
const GALACTIC_POLE = { raDeg: 192.85948, decDeg: 27.12825, longitudeDeg: 122.93192 };

export interface Position {
  raDeg: number;
  decDeg: number;
}

export function hasPosition<T extends Partial<Record<keyof Position, number | undefined>>>(
  place: T,
): place is T & Position {
  return place.raDeg !== undefined && place.decDeg !== undefined;
}

export function separationDeg(a: Position, b: Position): number {
  const along = Math.sin(((a.decDeg - b.decDeg) * RAD) / 2) ** 2;
  const across = Math.cos(a.decDeg * RAD) * Math.cos(b.decDeg * RAD) * Math.sin(((a.raDeg - b.raDeg) * RAD) / 2) ** 2;
  return (2 * Math.asin(Math.min(1, Math.sqrt(along + across)))) / RAD;
}

/** Into the frame whose pole is at `pole`, and in which the old pole has the longitude `oldPoleDeg`. */
function turn(longitudeDeg: number, latitudeDeg: number, pole: Position, oldPoleDeg: number): [number, number] {
  const [apart, latitude, tilt] = [(longitudeDeg - pole.raDeg) * RAD, latitudeDeg * RAD, pole.decDeg * RAD];
  const y = Math.cos(latitude) * Math.sin(apart);
  const x = Math.sin(latitude) * Math.cos(tilt) - Math.cos(latitude) * Math.sin(tilt) * Math.cos(apart);
  const z = Math.sin(latitude) * Math.sin(tilt) + Math.cos(latitude) * Math.cos(tilt) * Math.cos(apart);
  return [(oldPoleDeg - Math.atan2(y, x) / RAD + 360) % 360, Math.atan2(z, Math.hypot(x, y)) / RAD];
}

export function fromEcliptic(longitudeDeg: number, latitudeDeg: number): Position {
  const [raDeg, decDeg] = turn(longitudeDeg, latitudeDeg, { raDeg: 90, decDeg: 90 - OBLIQUITY_DEG }, 270);
  return { raDeg, decDeg };
}

/** Galactic longitude and latitude, in degrees. */
export function toGalactic({ raDeg, decDeg }: Position): [number, number] {
  return turn(raDeg, decDeg, GALACTIC_POLE, GALACTIC_POLE.longitudeDeg);
}

/** The Earth's speed towards a position, in units of the speed of light. It is good to 3e-6: the orbit is taken as round. */
export function earthSpeedTowards(position: Position, mjd: number): number {
  const days = mjd - J2000_MJD;
  const sunLongitudeDeg = 280.46 + 0.9856091 * days + 1.915 * Math.sin((357.53 + 0.9856003 * days) * RAD);
  return EARTH_SPEED * Math.cos(separationDeg(position, fromEcliptic(sunLongitudeDeg - 90, 0)) * RAD);
}
