//! Puts the engine, the shared plugin, the shell and the games together.

use std::panic;

use bevy::{
    app::{PluginGroupBuilder, TerminalCtrlCHandlerPlugin},
    audio::AudioPlugin,
    ecs::schedule::SingleThreadedExecutor,
    gilrs::GilrsPlugin,
    log::{LogPlugin, tracing_subscriber},
    prelude::*,
    render::{
        RenderApp, RenderPlugin,
        settings::{MemoryHints, WgpuSettings},
    },
    window::ExitCondition,
    winit::WinitPlugin,
};

use crate::{
    data,
    shared::{SharedPlugin, assets::Files, cartridge::Catalog, saves::Saver, stage::STAGE},
    shell::ShellPlugin,
};

/// The app in a window, or the one line that says why there cannot be one.
pub fn windowed(catalog: Catalog, assets: data::Assets) -> Result<App, String> {
    // Without a sound device, ALSA would print a screenful before Bevy's one line.
    #[cfg(target_os = "linux")]
    let _quiet = alsa::Output::local_error_handler();

    let window = Window {
        title: "Pentacade".into(),
        name: Some("pentacade".into()),
        resolution: (STAGE * 2.0).as_uvec2().into(),
        ..default()
    };
    // In small blocks, so that the memory which pictures are uploaded through is given back.
    let gpu = WgpuSettings { memory_hints: MemoryHints::MemoryUsage, ..default() };
    let plugins = engine(Some(window), gpu).set(LogPlugin {
        filter: "off,pentacade=info,bevy_audio=warn,bevy_ecs=warn,bevy_render::error_handler=warn"
            .into(),
        fmt_layer: |_| {
            let layer = tracing_subscriber::fmt::layer().without_time().with_target(false);
            Some(Box::new(
                layer.with_ansi(false).log_internal_errors(false).with_writer(std::io::stderr),
            ))
        },
        ..default()
    });
    // Bevy reports a missing display or driver only by panicking.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let app = panic::catch_unwind(panic::AssertUnwindSafe(|| {
        let mut app = App::new();
        app.add_plugins(plugins);
        app
    }));
    panic::set_hook(hook);

    let mut app = app.map_err(|panic| explain(&*panic))?;
    add_pentacade(&mut app, catalog, assets, Saver::at_home());
    Ok(app)
}

/// The same plugins with no window, GPU, pads or sound, started up and ready to tick.
pub fn offscreen(catalog: Catalog, assets: data::Assets, saver: Saver) -> App {
    let no_gpu = WgpuSettings { backends: None, ..default() };
    let plugins = engine(None, no_gpu)
        .disable::<WinitPlugin>()
        .disable::<GilrsPlugin>()
        .disable::<AudioPlugin>()
        .disable::<LogPlugin>();
    let mut app = App::new();
    app.add_plugins(plugins).init_asset::<AudioSource>();
    add_pentacade(&mut app, catalog, assets, saver);
    app.finish();
    app.cleanup();
    app.update();
    app
}

fn engine(primary_window: Option<Window>, gpu: WgpuSettings) -> PluginGroupBuilder {
    // The shell closes the window, once it has asked about anything unsaved.
    let window = WindowPlugin {
        primary_window,
        exit_condition: ExitCondition::DontExit,
        close_when_requested: false,
        ..default()
    };
    // So that the first frames, and a screenshot of them, are whole.
    let render = RenderPlugin {
        synchronous_pipeline_compilation: true,
        render_creation: gpu.into(),
        ..default()
    };
    let plugins = DefaultPlugins.set(window).set(render).set(ImagePlugin::default_nearest());
    // In a window the shell adds it, after a handler that can end the window's rest.
    plugins.disable::<TerminalCtrlCHandlerPlugin>()
}

fn add_pentacade(app: &mut App, catalog: Catalog, assets: data::Assets, saver: Saver) {
    app.insert_resource(Files::new(assets))
        .insert_resource(saver)
        .insert_resource(catalog.clone())
        .add_plugins((SharedPlugin, ShellPlugin));
    for game in catalog.iter() {
        game.install(app);
    }
    // A frame is hundreds of tiny systems, and handing each to a thread costs more than running it.
    let on_one_thread = |schedule: &mut Schedule| {
        schedule.set_executor(SingleThreadedExecutor::new());
    };
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        on_one_thread(schedule);
    }
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer.edit_schedule(ExtractSchedule, on_one_thread);
    }
}

fn explain(panic: &(dyn std::any::Any + Send)) -> String {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
    if text.contains("event loop") {
        "no display to open a window on; set DISPLAY or WAYLAND_DISPLAY, or use --headless".into()
    } else if text.contains("GPU") || text.contains("surface") {
        "no graphics driver; install a Vulkan one such as mesa-vulkan-drivers, or use --headless"
            .into()
    } else {
        format!("the window could not open: {}", text.lines().next().unwrap_or_default())
    }
}
