//! `array::from_fn` and `array::map` for hot loops. The standard ones stay calls in a build without link-time
//! optimisation, where they cost more than the arithmetic.

#[inline(always)]
pub fn array_of<T: Copy, const N: usize>(mut entry: impl FnMut(usize) -> T) -> [T; N] {
    let mut array = [entry(0); N];
    let mut index = 1;
    while index < N {
        array[index] = entry(index);
        index += 1;
    }
    array
}

pub trait Each<T, const N: usize> {
    fn each<U: Copy>(&self, convert: impl FnMut(T) -> U) -> [U; N];
}

impl<T: Copy, const N: usize> Each<T, N> for [T; N] {
    #[inline(always)]
    fn each<U: Copy>(&self, mut convert: impl FnMut(T) -> U) -> [U; N] {
        array_of(
            #[inline(always)]
            |index| convert(self[index]),
        )
    }
}
