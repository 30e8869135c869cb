//! The whole app with a make-believe window, worked by injected keys and pads, a frame at a time.

use std::time::Duration;

use bevy::{
    ecs::{resource::IsResource, system::SystemIdMarker},
    input::{
        ButtonState,
        gamepad::{
            GamepadConnection, GamepadConnectionEvent, RawGamepadAxisChangedEvent,
            RawGamepadButtonChangedEvent, RawGamepadEvent,
        },
        keyboard::{Key, KeyboardInput},
    },
    prelude::*,
    time::TimeUpdateStrategy,
    window::PrimaryWindow,
};
use pentacade::{
    app, data, games,
    shared::{
        cartridge::{Catalog, current_game},
        prelude::*,
        run::{Request, lifecycle},
        saves::Saver,
    },
    shell::{Menus, Place},
};

use crate::program::Sandbox;

/// Its sandbox's `assets` override the built-in ones, and its `home` holds the saved data.
pub struct Cabinet {
    pub app: App,
    pub sandbox: Sandbox,
    pub window: Entity,
}

impl Cabinet {
    pub fn new() -> Self {
        Self::in_sandbox(Sandbox::new())
    }

    pub fn in_sandbox(sandbox: Sandbox) -> Self {
        std::fs::create_dir_all(sandbox.path("assets")).unwrap();
        let assets = data::Assets::in_folder(&sandbox.path("assets")).unwrap();
        let mut app =
            app::offscreen(games::catalog(), assets, Saver::in_folder(sandbox.path("home")));
        let window = app.world_mut().spawn((Window::default(), PrimaryWindow)).id();
        let mut cabinet = Self { app, sandbox, window };
        cabinet.set_frame_rate(60.0).frames(1);
        cabinet
    }

    pub fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    pub fn run(&self) -> &Run {
        self.app.world().resource()
    }

    /// Starts a run on seed 1, with no countdown.
    pub fn play(&mut self, game: &str, mode: &str) -> &mut Self {
        self.start(game, mode, Request { seed: Some(1), immediate: true, ..default() })
    }

    pub fn start(&mut self, game: &str, mode: &str, request: Request) -> &mut Self {
        let game = self.world().resource::<Catalog>().find(game).unwrap();
        let mode = game.info().modes.iter().position(|it| it.name == mode).unwrap();
        game.start(self.world(), Request { mode, ..request }).unwrap();
        self
    }

    pub fn summary(&mut self) -> serde_json::Value {
        current_game(self.world()).unwrap().summary(self.world())
    }

    /// The open dialog's title, and its selected row.
    pub fn dialog(&self) -> Option<(&str, &str)> {
        self.app.world().resource::<Menus>()[Place::Dialog].selection()
    }

    /// Moves down the open dialog to a row, and presses it.
    pub fn choose(&mut self, row: &str) -> &mut Self {
        let is_there = |cabinet: &mut Self| {
            cabinet.dialog().unwrap().1 == row
                || cabinet.tap(KeyCode::ArrowDown).dialog().unwrap().1 == row
        };
        assert!((0..40).any(|_| is_there(self)), "no row {row}");
        self.tap(KeyCode::Enter)
    }

    /// All the text on screen.
    pub fn texts(&mut self) -> Vec<String> {
        let world = self.world();
        let mut texts: Vec<_> = world.query::<&Text>().iter(world).map(|it| it.0.clone()).collect();
        texts.extend(world.query::<&TextSpan>().iter(world).map(|it| it.0.clone()));
        texts
    }

    /// How many entities, pictures and meshes there are.
    pub fn census(&mut self) -> (usize, usize, usize) {
        let world = self.world();
        // Resources and cached systems are entities too, each made when it is first used.
        let mut entities =
            world.query_filtered::<(), (Without<IsResource>, Without<SystemIdMarker>)>();
        let entities = entities.iter(world).count();
        (entities, world.resource::<Assets<Image>>().len(), world.resource::<Assets<Mesh>>().len())
    }

    /// Leaves any game, and counts once the last sound and notice have gone.
    pub fn census_in_menu(&mut self) -> (usize, usize, usize) {
        lifecycle::leave(self.world());
        self.set_frame_rate(0.1).frames(4).set_frame_rate(60.0).census()
    }

    /// Writes a file, and lets 150 ms of frames pass.
    pub fn save(&mut self, name: &str, content: &str) -> &mut Self {
        self.sandbox.write(name, content);
        self.frames(9)
    }

    /// Quits, and starts again with the same saved data.
    pub fn restart(self) -> Self {
        self.app.world().resource::<Saver>().wait();
        Self::in_sandbox(self.sandbox)
    }

    pub fn set_frame_rate(&mut self, per_second: f64) -> &mut Self {
        let frame = Duration::from_secs_f64(1.0 / per_second);
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(frame));
        self
    }

    pub fn frames(&mut self, count: u32) -> &mut Self {
        (0..count).for_each(|_| self.app.update());
        self
    }

    pub fn key(&mut self, key_code: KeyCode, state: ButtonState) -> &mut Self {
        let (logical_key, window) = (Key::Dead(None), self.window);
        let input =
            KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window };
        self.world().write_message(input);
        self
    }

    /// Presses and releases a key inside one frame.
    pub fn tap(&mut self, key: KeyCode) -> &mut Self {
        self.key(key, ButtonState::Pressed).key(key, ButtonState::Released).frames(1)
    }

    pub fn plug_in_pad(&mut self) -> Entity {
        let pad = self.world().spawn_empty().id();
        let name = "Test pad".into();
        self.connect(pad, GamepadConnection::Connected { name, vendor_id: None, product_id: None });
        pad
    }

    pub fn connect(&mut self, pad: Entity, connection: GamepadConnection) -> &mut Self {
        let event = GamepadConnectionEvent::new(pad, connection);
        self.world().write_message(RawGamepadEvent::Connection(event.clone()));
        self.world().write_message(event);
        self.frames(1)
    }

    pub fn button(&mut self, pad: Entity, button: GamepadButton, value: f32) -> &mut Self {
        let event = RawGamepadButtonChangedEvent::new(pad, button, value);
        self.world().write_message(RawGamepadEvent::Button(event));
        self
    }

    pub fn tap_button(&mut self, pad: Entity, button: GamepadButton) -> &mut Self {
        self.button(pad, button, 1.0).button(pad, button, 0.0).frames(1)
    }

    pub fn stick(&mut self, pad: Entity, axis: GamepadAxis, value: f32) -> &mut Self {
        let event = RawGamepadAxisChangedEvent::new(pad, axis, value);
        self.world().write_message(RawGamepadEvent::Axis(event));
        self
    }
}
