//! The macros that turn a doc comment, a signature and an expression into an exported C function.
//!
//! Each takes ordinary function items, named as in C but for the prefix. Invoke them with parentheses,
//! so that rustfmt formats the contents. `xtask/src/specialise.rs` mirrors the signatures they produce.

/// The C name of a function in the dimension being compiled.
#[cfg(feature = "dim2")]
macro_rules! c_name {
    ($($part:expr),+) => { concat!("r2", $($part),+) };
}

/// The C name of a function in the dimension being compiled.
#[cfg(feature = "dim3")]
macro_rules! c_name {
    ($($part:expr),+) => { concat!("r3", $($part),+) };
}

/// Functions that cannot fail or panic, and leave the thread's status alone.
macro_rules! c_infallible {
    ($($(#[$meta:meta])* fn $name:ident($($argument:ident: $type:ty),* $(,)?) -> $reply:ty $body:block)+) => {$(
        $(#[$meta])*
        #[allow(non_snake_case)]
        #[unsafe(export_name = c_name!(stringify!($name)))]
        pub extern "C" fn $name($($argument: $type),*) -> $reply $body
    )+};
}

/// Functions that report a status. The body gives a `Result` of the return type: of `()` for
/// `RxStatus`, and of `Listed` for `Count`.
macro_rules! c_functions {
    ($($(#[$meta:meta])* fn $name:ident($($argument:ident: $type:ty),* $(,)?) -> $reply:ty $body:block)+) => {$(
        $(#[$meta])*
        const _: () = {
            c_functions!(@export c_name!(stringify!($name)), ($($argument: $type),*) -> $reply $body);
        };
    )+};
    (@export $c_name:expr, ($($argument:ident: $type:ty),*) -> $reply:ty, |$outcome:ident| $body:expr) => {
        const _: () = {
            #[unsafe(export_name = $c_name)]
            unsafe extern "C" fn exported($($argument: $type),*) -> $reply {
                $crate::capi::base::report::guard_in_place::<$reply>($c_name, move |$outcome| $body)
            }
        };
    };
    (@export $c_name:expr, ($($argument:ident: $type:ty),*) -> $reply:ty $body:block) => {
        const _: () = {
            #[unsafe(export_name = $c_name)]
            unsafe extern "C" fn exported($($argument: $type),*) -> $reply {
                $crate::capi::base::report::guard::<$reply>($c_name, move || $body)
            }
        };
    };
}

/// Getters of one object, each with its `Read*` twin. They are written `fn Name(scope: Scope, handle: ..)`;
/// the plain one finds its scope through the handle, and the twin through a context.
macro_rules! c_object_getters {
    ($(
        $(#[$meta:meta])*
        fn $name:ident($scope:ident: Scope, $handle:ident: $handle_type:ty $(, $argument:ident: $type:ty)* $(,)?)
            -> $reply:ty { $($body:tt)* }
    )+) => {$(
        $(#[$meta])*
        const _: () = {
            c_functions!(@export c_name!(stringify!($name)), ($handle: $handle_type $(, $argument: $type)*)
                -> $reply, |outcome| $crate::capi::base::access::look($handle, |$scope| c_outcome!(outcome, $($body)*)));
            c_read_twin!($name($scope, $handle: $handle_type $(, $argument: $type)*) -> $reply { $($body)* });
        };
    )+};
}

/// Stores the value of a getter's body in `outcome`. The usual body, `Ok(value)`, never builds a `Result` of the value.
macro_rules! c_outcome {
    ($outcome:ident, Ok($value:expr)) => {{
        *$outcome = Some($value);
        Ok(())
    }};
    ($outcome:ident, $($body:tt)*) => { $crate::capi::base::report::keep($outcome, || { $($body)* }) };
}

/// As `c_object_getters`, for getters that take a world where their twins take a context.
macro_rules! c_world_getters {
    ($(
        $(#[$meta:meta])*
        fn $name:ident($scope:ident: Scope $(, $argument:ident: $type:ty)* $(,)?) -> $reply:ty $body:block
    )+) => {$(
        $(#[$meta])*
        const _: () = {
            c_functions!(@export c_name!(stringify!($name)),
                (world: *const $crate::capi::base::access::RxWorld $(, $argument: $type)*)
                -> $reply { $crate::capi::base::access::look(world, |$scope| $body) });
            c_read_twin!($name($scope $(, $argument: $type)*) -> $reply $body);
        };
    )+};
}

macro_rules! c_read_twin {
    ($name:ident($scope:ident $(, $argument:ident: $type:ty)*) -> $reply:ty $body:block) => {
        c_functions!(@export c_name!("Read", stringify!($name)),
            (context: *const $crate::capi::base::context::RxReadContext $(, $argument: $type)*)
            -> $reply { $crate::capi::base::context::Scope::borrow(context, |$scope| $body) });
    };
}
