use super::portable::Portable;
use super::*;

const AWKWARD: [Real; 12] = [
    0.0,
    -0.0,
    1.0,
    -1.5,
    0.1,
    3.0,
    Real::MAX,
    Real::MIN_POSITIVE / 4.0,
    -7e-20,
    Real::INFINITY,
    Real::NEG_INFINITY,
    Real::NAN,
];

fn on_every_type(kernel: impl Kernel<Output = ()> + Copy) {
    dispatch(Width::Four, kernel);
    dispatch(Width::Eight, kernel);
    kernel.run::<Portable<4, false>>();
    kernel.run::<Portable<8, false>>();
}

#[derive(Clone, Copy)]
struct Arithmetic;

impl Kernel for Arithmetic {
    type Output = ();

    fn run<L: Lanes>(self) {
        let (left, right): (Vec<_>, Vec<_>) = AWKWARD.iter().flat_map(|&a| AWKWARD.map(|b| (a, b))).unzip();
        for (left, right) in left.chunks(L::WIDTH).zip(right.chunks(L::WIDTH)) {
            let (a, b) = (L::load(left), L::load(right));
            for (lane, (&x, &y)) in left.iter().zip(right).enumerate() {
                let computed =
                    [(a + b, x + y), (a - b, x - y), (a * b, x * y), (a / b, x / y), (a.sqrt(), x.sqrt())];
                for (wide, scalar) in computed {
                    let wide = wide.as_slice()[lane];
                    assert!(
                        wide.to_bits() == scalar.to_bits() || wide.is_nan() && scalar.is_nan(),
                        "{x}, {y}"
                    );
                }
                let copied = [
                    (-a, -x),
                    (a.abs(), x.abs()),
                    (L::splat(x), x),
                    (a.min(b), if x < y { x } else { y }),
                    (a.max(b), if x > y { x } else { y }),
                    (L::select(a.le(b), a, b), if x <= y { x } else { y }),
                ];
                for (wide, scalar) in copied {
                    assert_eq!(wide.as_slice()[lane].to_bits(), scalar.to_bits(), "{x}, {y}");
                }
                let masks = [
                    (a.lt(b), x < y),
                    (a.le(b) & b.le(a), x == y),
                    (a.lt(b) | b.le(a), !(x.is_nan() || y.is_nan())),
                ];
                for (mask, scalar) in masks {
                    assert_eq!(L::bits(mask) >> lane & 1 == 1, scalar, "{x}, {y}");
                }
            }
        }
    }
}

#[test]
fn every_lane_type_gives_the_bits_of_scalar_code() {
    on_every_type(Arithmetic);
}

#[derive(Clone, Copy)]
struct Transposes;

impl Kernel for Transposes {
    type Output = ();

    fn run<L: Lanes>(self) {
        let quads: Vec<Quad> =
            (0..L::WIDTH).map(|lane| [0, 1, 2, 3].map(|c| (10 * lane + c) as Real)).collect();
        let columns = L::gather(|lane| &quads[lane]);
        for (c, column) in columns.iter().enumerate() {
            assert_eq!(column.as_slice(), quads.iter().map(|quad| quad[c]).collect::<Vec<_>>());
        }
        let mut scattered = Vec::new();
        L::scatter(columns, |lane, quad| scattered.push((lane, quad)));
        assert_eq!(scattered, quads.into_iter().enumerate().collect::<Vec<_>>());
    }
}

#[test]
fn gather_transposes_and_scatter_undoes_it() {
    on_every_type(Transposes);
}
