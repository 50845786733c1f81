//! Appends to a vector with no store but that of the words themselves.

/// The end of a vector. `Vec::push` stores the new length each time; this keeps it in a register
/// until the vector is asked for.
pub struct Appender<'a> {
    words: &'a mut Vec<u32>,
    /// At most the capacity, and all words before it have been written.
    len: usize,
}

impl<'a> Appender<'a> {
    #[inline(always)]
    pub fn new(words: &'a mut Vec<u32>) -> Self {
        Self { len: words.len(), words }
    }

    #[inline(always)]
    pub fn push<const WIDTH: usize>(&mut self, item: [u32; WIDTH]) {
        if self.words.capacity() - self.len < WIDTH {
            self.with_vec(|words| grow(words, WIDTH));
        }
        // SAFETY: there is room for `WIDTH` words after `len`.
        unsafe { self.words.as_mut_ptr().add(self.len).cast::<[u32; WIDTH]>().write(item) };
        self.len += WIDTH;
    }

    /// Lets `work` use the vector, with all that has been pushed.
    #[inline(always)]
    pub fn with_vec(&mut self, work: impl FnOnce(&mut Vec<u32>)) {
        // SAFETY: as `len` says. It is 0 meanwhile, so that this also holds if `work` panics.
        unsafe { self.words.set_len(std::mem::take(&mut self.len)) };
        work(self.words);
        self.len = self.words.len();
    }
}

#[cold]
fn grow(words: &mut Vec<u32>, more: usize) {
    words.reserve(more);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_builds_what_a_vector_would_however_often_it_grows_or_is_cut() {
        let (mut random, mut words, mut expected) = (fastrand::Rng::with_seed(3), vec![], vec![]);
        let mut appender = Appender::new(&mut words);
        for number in 0..2_000 {
            let item = [number, 1, 2, 3, 4, 5, !number];
            appender.push(item);
            expected.extend(item);
            if random.u8(..50) == 0 {
                expected.truncate(random.usize(..expected.len()));
                appender.with_vec(|words| *words = words[..expected.len()].to_vec());
            }
        }
        appender.with_vec(|words| assert_eq!(*words, expected));
    }
}
