//! Somebody else's Rust library, which needs its own copy of the runtime: heap, threads and unwinding.

#[unsafe(no_mangle)]
pub extern "C" fn neighbour_sum_to(last: u32) -> u32 {
    let numbers: Vec<u32> = (1..=last).collect();
    let thread = std::thread::spawn(move || -> std::convert::Infallible {
        std::panic::resume_unwind(Box::new(numbers))
    });
    let Err(thrown) = thread.join();
    thrown.downcast::<Vec<u32>>().map_or(0, |numbers| numbers.iter().sum())
}
