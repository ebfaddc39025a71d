#if NETCOREAPP2_1_OR_GREATER || NETSTANDARD2_1_OR_GREATER || UNITY_2021_2_OR_NEWER
#define RIPOSTE_SPANS
#endif
#if NETCOREAPP || NETSTANDARD2_1_OR_GREATER || UNITY_2021_2_OR_NEWER
#define RIPOSTE_NUMERICS
#endif
#if UNITY_5_3_OR_NEWER && !RIPOSTE_NO_ENGINE_TYPES
#define RIPOSTE_UNITY
#endif
#if GODOT4_OR_GREATER && !RIPOSTE_NO_ENGINE_TYPES
#define RIPOSTE_GODOT
#endif
#if (UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS || UNITY_WEBGL) && !UNITY_EDITOR
#define RIPOSTE_INTERNAL
#endif

// A member that the headers do not describe has no comment here either.
#pragma warning disable 1591

using System;
using System.Runtime.InteropServices;
