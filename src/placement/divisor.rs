//! Remainders by multiplication, which takes a third of the time of dividing.

/// Beyond this, the rounding below could add up to a whole step.
const LARGEST: usize = 1 << 30;

#[derive(Clone, Copy)]
pub struct Divisor {
    divisor: u64,
    /// What one unit of a number's low and high halves adds to the fraction of `number / divisor`,
    /// in 64 binary places, rounded up.
    low: u64,
    high: u64,
}

impl Divisor {
    pub fn new(divisor: usize) -> Self {
        assert!((1..=LARGEST).contains(&divisor));
        let fraction = |unit: u128| (unit << 64).div_ceil(divisor as u128) as u64;
        Self { divisor: divisor as u64, low: fraction(1), high: fraction(1 << 32) }
    }

    /// `number % divisor`, exactly.
    #[inline(always)]
    pub fn remainder(self, number: u64) -> usize {
        let fraction = (number >> 32)
            .wrapping_mul(self.high)
            .wrapping_add((number & 0xffff_ffff).wrapping_mul(self.low));
        ((((fraction >> 32) + 1) * self.divisor) >> 32) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::placement::positions::scramble;

    #[test]
    fn remainders_are_those_of_division() {
        for divisor in (1..=1100).chain([65_521, 65_536, 999_000, LARGEST - 1, LARGEST]) {
            let (quick, wide) = (Divisor::new(divisor), divisor as u64);
            for number in (0..300).map(scramble).chain([u64::MAX, u32::MAX.into(), 1 << 32]) {
                let multiple = number - number % wide;
                for number in [number, multiple, multiple.wrapping_sub(1)] {
                    assert_eq!(quick.remainder(number) as u64, number % wide, "{number} mod {divisor}");
                }
            }
        }
    }
}
